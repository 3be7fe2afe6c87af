import { viewOf } from "../games/registry";
import { type Scene, withNames } from "../games/table";
import { Scores } from "./Scores";

/** The server's headline. A game may have its own for a plain win or loss, such as "Evil wins". */
export function headline(scene: Scene) {
  const { outcome, result, seat, game } = scene.state;
  const seats = outcome?.seats ?? [];
  const plainWin = seats.some((one) => one.verdict === "won" && !one.by_forfeit);
  const own = result && plainWin && !seats[seat ?? -1]?.cause && viewOf(game).headline;
  return own ? own(scene) : withNames(scene.words.outcome?.headline ?? "", scene.players);
}

export const outcomeNotes = ({ words, players }: Scene) =>
  (words.outcome?.notes ?? []).map((note) => withNames(note, players));

/** Who won a finished game, and why. */
export function Outcome({ scene, announced }: { scene: Scene; announced?: boolean }) {
  const { result, game } = scene.state;
  const { Ending } = viewOf(game);
  return (
    <>
      <div role={announced ? "alert" : undefined}>
        <h2>{headline(scene)}</h2>
        {result && <p>{scene.words.ending}</p>}
        {outcomeNotes(scene).map((note) => (
          <p key={note}>{note}</p>
        ))}
      </div>
      {result && (Ending ? <Ending {...scene} /> : <Scores {...scene} />)}
    </>
  );
}
