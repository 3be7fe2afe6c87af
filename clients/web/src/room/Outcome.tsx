import { viewOf } from "../games/registry";
import { namesOf, type Scene } from "../games/table";

/** Who won, as this seat would be told. */
function headline(scene: Scene) {
  const { result, seat, game } = scene.state;
  if (!result) return "The game was stopped";
  const own = viewOf(game).headline;
  if (own) return own(scene);
  const { winners } = result;
  const shared = winners.length > 1;
  if (!winners.length) return "Nobody wins";
  if (shared && winners.length === scene.players.length) return "A draw";
  if (seat !== null && winners.includes(seat)) return shared ? "You share the win!" : "You win!";
  return `${namesOf(scene.players, winners)} ${shared ? "share the win" : "wins"}`;
}

/** Who won a finished game, and why. */
export function Outcome({ scene, announced }: { scene: Scene; announced?: boolean }) {
  const { result, game } = scene.state;
  const { Ending } = viewOf(game);
  return (
    <>
      <div role={announced ? "alert" : undefined}>
        <h2>{headline(scene)}</h2>
        <p>{result ? scene.words.ending : "It has no result."}</p>
      </div>
      {result && Ending && <Ending {...scene} />}
    </>
  );
}
