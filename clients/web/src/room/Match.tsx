import { useEffect, useState } from "preact/hooks";
import { viewOf } from "../games/registry";
import { awaitedSeats, nameAt } from "../games/table";
import { makeMove, send } from "../net/actions";
import { connection, game, isHost, isRunning } from "../net/store";
import type { Room, State } from "../protocol";
import { titleOf } from "../setup/setup";
import { classes } from "../text";
import { Button } from "../ui/Button";
import { Icon } from "../ui/Icon";
import { useAttention, useWakeLock } from "./attention";
import { hostName } from "./People";
import { Result } from "./Result";
import { scene } from "./scene";

const URGENT_SECONDS = 10;

function Countdown({ deadline }: { deadline: number }) {
  const [, setTick] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => setTick(performance.now()), 250);
    return () => clearInterval(timer);
  }, []);
  const seconds = Math.max(0, Math.ceil((deadline - performance.now()) / 1000));
  return (
    <span
      class={classes("countdown", seconds <= URGENT_SECONDS && "urgent")}
      role="timer"
      aria-label="Time left"
    >
      <Icon name="clock" />
      {seconds} s
    </span>
  );
}

/** A seat that the table is waiting for, and whose phone has gone quiet. */
function absentSeat(room: Room, state: State) {
  return awaitedSeats(state).find((seat) => {
    const occupant = room.seats[seat];
    return occupant && !occupant.connected && !occupant.stand_in;
  });
}

/** The game in play or just ended: whose turn it is or who won, and the table. */
export function Match({ room, onLobby }: { room: Room; onLobby(): void }) {
  const now = scene.value;
  const view = viewOf(now?.state.game ?? room.game);
  const live = room.status === "playing" && connection.value === "online";
  const myTurn = !!now && live && (view.isMyTurn?.(now.state) ?? !!now.state.prompt);
  useAttention(myTurn, titleOf(room.game));
  useWakeLock(room.status === "playing");
  if (!now) return <p class="muted">Dealing…</p>;

  const paused = room.status === "paused";
  const deadline = game.value?.deadline;
  const absent = live && !myTurn ? absentSeat(room, now.state) : undefined;
  const status = () => {
    if (paused) return `Paused by ${hostName(room)}`;
    if (!live) return "Waiting for the server";
    if (absent !== undefined) return `${nameAt(now.players, absent)} is offline`;
    return myTurn ? `Your turn: ${view.status(now)}` : view.status(now);
  };
  return (
    <>
      {isRunning(room) ? (
        <div class={classes("turn", myTurn && "yours")}>
          <p role="status" aria-label="Turn">
            {status()}
          </p>
          {myTurn && deadline && <Countdown deadline={deadline} />}
          {absent !== undefined && isHost.value && (
            <Button look="quiet" onClick={() => send({ type: "stand_in", seat: absent })}>
              Let a bot stand in
            </Button>
          )}
          {paused && isHost.value && (
            <Button look="quiet" onClick={() => send({ type: "pause", on: false })}>
              Resume
            </Button>
          )}
        </div>
      ) : (
        <Result room={room} scene={now} onLobby={onLobby} />
      )}
      <view.Table {...now} onMove={live ? makeMove : undefined} />
    </>
  );
}
