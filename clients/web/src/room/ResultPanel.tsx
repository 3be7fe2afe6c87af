import { useState } from "preact/hooks";
import { FairDeal } from "../fair/FairDeal";
import { viewOf } from "../games/registry";
import type { Scene } from "../games/table";
import { isHost } from "../net/store";
import type { Room } from "../protocol";
import { replayHash } from "../route";
import { WinTally } from "../table/WinTally";
import { remark } from "../talk/lines";
import { classes } from "../text";
import { Button } from "../ui/Button";
import { useTimeout } from "../ui/hooks";
import { Icon } from "../ui/Icon";
import { ChangeTable } from "./ChangeTable";
import { Outcome } from "./Outcome";
import { RematchButton, rematchNote } from "./Rematch";

interface Props {
  room: Room;
  scene: Scene;
  onLobby(): void;
}

const TAP_GUARD_MS = 800;

/** Ignores taps that were meant for the table, until they have stopped for a moment. */
function useTapGuard() {
  const [guarding, setGuarding] = useState(true);
  const [taps, setTaps] = useState(0);
  useTimeout(guarding && (() => setGuarding(false)), TAP_GUARD_MS, taps);
  return { guarding, onTap: () => setTaps(taps + 1) };
}

export function ResultPanel({ room, scene, onLobby }: Props) {
  const { outcome, seat, game } = scene.state;
  const { noDeal, noAnalysis } = viewOf(game);
  const botRemark = noDeal && remark.value?.gameId === room.game_id ? remark.value : null;
  const won = outcome?.seats[seat ?? -1]?.verdict === "won";
  const { guarding, onTap } = useTapGuard();
  return (
    <section
      class={classes("panel stack result", won && "victory", guarding && "ignoring-taps")}
      aria-label="Result"
      onPointerDown={onTap}
    >
      <Outcome scene={scene} announced />
      <div aria-live="polite" class="bot-remark-slot">
        {botRemark && (
          <figure class="bot-remark">
            <figcaption>
              What <bdi>{botRemark.name}</bdi> noticed
            </figcaption>
            <blockquote>{botRemark.text}</blockquote>
          </figure>
        )}
      </div>
      <div class="row even">
        <RematchButton room={room} />
        {isHost.value && !room.tournament && <ChangeTable room={room}>Change game</ChangeTable>}
        <Button look={room.tournament ? "primary" : undefined} onClick={onLobby}>
          {room.tournament ? "Standings" : "Back to the lobby"}
        </Button>
      </div>
      {rematchNote(room) && <small>{rematchNote(room)}</small>}
      {!room.tournament && <WinTally room={room} />}
      {room.game_id && (
        <a class="button" href={replayHash(room.game_id)}>
          <Icon name="chart" /> {noAnalysis ? "Replay" : "Replay and analysis"}
        </a>
      )}
      {!noDeal && room.game_id && <FairDeal gameId={room.game_id} />}
    </section>
  );
}
