import { useEffect } from "preact/hooks";
import { viewOf } from "../games/registry";
import { connection, isRunning } from "../net/store";
import type { Room } from "../protocol";
import { ReadyCheck } from "../ready/ReadyCheck";
import { roleSeen } from "../ready/roleSeen";
import { titleOf } from "../setup/setup";
import { explainIllegalMove, latest, makeMove } from "../table/liveGame";
import { skip } from "../table/pace";
import { TurnBanner } from "../table/TurnBanner";
import { board } from "../talk/board";
import { ClaimSheet } from "../talk/ClaimSheet";
import { vocabulary, withClaimedRoles } from "../talk/claims";
import { talkOfGame } from "../talk/lines";
import { touchSeat } from "../talk/sending";
import { useWakeLock } from "../ui/hooks";
import { ResultPanel } from "./ResultPanel";
import { scene } from "./scene";
import { useTurnAlert } from "./turnAlerts";

/** A tap on the table skips ahead, unless it is meant for a control. */
function skipOnTap({ target }: MouseEvent) {
  if (!(target as Element).closest("button:not([aria-disabled=true]), a, dialog")) skip();
}

/** The game in play or just ended: whose turn it is or who won, and the table. */
export function Match({ room, onLobby }: { room: Room; onLobby(): void }) {
  const now = scene.value;
  const view = viewOf(now?.state.game ?? room.game);
  const live = room.status === "playing" && connection.value === "online";
  const myTurn = !!now && live && !now.behind && (view.isMyTurn?.(now.state) ?? !!now.state.prompt);
  useTurnAlert(myTurn, titleOf(room.game));
  useWakeLock(room.status === "playing");
  useEffect(() => () => touchSeat(null), []);
  if (!now || !latest.value) return <p class="muted">Dealing…</p>;
  return (
    // biome-ignore lint/a11y: a keyboard has the banner's Skip button
    <div class="match stack" onClick={skipOnTap}>
      {live && room.unready ? (
        <ReadyCheck unready={room.unready} scene={now} />
      ) : isRunning(room) || now.behind ? (
        <TurnBanner room={room} game={latest.value} scene={now} live={live} myTurn={myTurn} />
      ) : (
        <ResultPanel room={room} scene={now} onLobby={onLobby} />
      )}
      <view.Table
        {...now}
        players={withClaimedRoles(now.players, board.value)}
        talk={talkOfGame.value}
        board={board.value}
        onMove={live ? makeMove : undefined}
        onIllegalMove={explainIllegalMove}
        onRoleSeen={roleSeen}
        onSeat={vocabulary.value ? touchSeat : undefined}
      />
      <ClaimSheet />
    </div>
  );
}
