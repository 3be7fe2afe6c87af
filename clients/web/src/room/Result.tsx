import { FairDeal } from "../fair/FairDeal";
import { about } from "../games/catalogue";
import { type GameView, nameAt, type Scene } from "../games/table";
import { send } from "../net/actions";
import { isHost, remark } from "../net/store";
import type { Room } from "../protocol";
import { classes, listed } from "../text";
import { Button } from "../ui/Button";
import { freeSeats, hostName } from "./People";

function headline({ state: { result, seat, game }, players }: Scene) {
  if (!result) return "The game was stopped";
  const { winners, reason } = result;
  const won = seat !== null && winners.includes(seat);
  if (game === "avalon") {
    const side = reason === "quests_won" ? "Good" : "Evil";
    return won ? `You win with ${side}!` : `${side} wins`;
  }
  if (winners.length === players.length) return "A draw";
  if (won) return winners.length > 1 ? "You share the win!" : "You win!";
  const names = listed(winners.map((winner) => nameAt(players, winner)));
  return `${names} ${winners.length > 1 ? "share the win" : "wins"}`;
}

interface Props {
  room: Room;
  scene: Scene;
  view: GameView;
  onLobby(): void;
}

export function Result({ room, scene, view, onLobby }: Props) {
  const { result, seat } = scene.state;
  const { dealt } = about(room.game);
  const tell = !dealt && remark.value?.gameId === room.game_id ? remark.value : null;
  const won = seat !== null && result?.winners.includes(seat);
  const rematch = isHost.value && !freeSeats(room);
  return (
    <section class={classes("panel stack result", won && "victory")} aria-label="Result">
      <div role="alert">
        <h2>{headline(scene)}</h2>
        <p>{result ? view.ending(scene) : "It has no result."}</p>
      </div>
      <div aria-live="polite" class="tell-slot">
        {tell && (
          <figure class="tell">
            <figcaption>What {tell.name} noticed</figcaption>
            <blockquote>{tell.text}</blockquote>
          </figure>
        )}
      </div>
      <div class="row even">
        {rematch && (
          <Button look="primary" onClick={() => send({ type: "start" })}>
            Play again
          </Button>
        )}
        <Button onClick={onLobby}>Back to the lobby</Button>
      </div>
      {!isHost.value && <small>Stay for a rematch: {hostName(room)} can deal again.</small>}
      {dealt && room.game_id && <FairDeal gameId={room.game_id} />}
    </section>
  );
}
