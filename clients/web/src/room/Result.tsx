import { FairDeal } from "../fair/FairDeal";
import { viewOf } from "../games/registry";
import type { Scene } from "../games/table";
import { send } from "../net/actions";
import { isHost, remark } from "../net/store";
import type { Room } from "../protocol";
import { replayHash } from "../route";
import { classes } from "../text";
import { Button } from "../ui/Button";
import { Icon } from "../ui/Icon";
import { Outcome } from "./Outcome";
import { freeSeats, hostName } from "./People";

interface Props {
  room: Room;
  scene: Scene;
  onLobby(): void;
}

export function Result({ room, scene, onLobby }: Props) {
  const { result, seat, game } = scene.state;
  const { noDeal } = viewOf(game);
  const tell = noDeal && remark.value?.gameId === room.game_id ? remark.value : null;
  const won = seat !== null && result?.winners.includes(seat);
  const rematch = isHost.value && !freeSeats(room);
  return (
    <section class={classes("panel stack result", won && "victory")} aria-label="Result">
      <div role="alert">
        <Outcome scene={scene} />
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
      {room.game_id && (
        <a class="button" href={replayHash(room.game_id)}>
          <Icon name="chart" /> Replay and analysis
        </a>
      )}
      {!isHost.value && <small>Stay for a rematch: {hostName(room)} can deal again.</small>}
      {!noDeal && room.game_id && <FairDeal gameId={room.game_id} />}
    </section>
  );
}
