import { viewOf } from "../games/registry";
import { awaitedSeats, nameAt, type Scene } from "../games/table";
import { send } from "../net/actions";
import { isHost, welcome } from "../net/store";
import type { Room, State } from "../protocol";
import { hostName } from "../room/People";
import { classes } from "../text";
import type { Request } from "../types";
import { Button } from "../ui/Button";
import { useCountdown } from "../ui/hooks";
import { Icon } from "../ui/Icon";
import { type LiveGame, skipAll } from "./pace";

const URGENT_SECONDS = 10;

const clockFace = (seconds: number) =>
  seconds < 100
    ? `${seconds} s`
    : `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;

/** A prompt's time left includes the wait before its clock starts, which is not shown. */
function fullSeconds(prompt: State["prompt"]) {
  if (!prompt?.ms_left || !prompt.wait_ms) return undefined;
  return Math.round((prompt.ms_left - prompt.wait_ms) / 1000);
}

export function Countdown({ deadline, most = Infinity }: { deadline: number; most?: number }) {
  const seconds = Math.min(most, useCountdown(deadline, 0) ?? 0);
  return (
    <span
      class={classes("countdown row", seconds <= URGENT_SECONDS && "urgent")}
      role="timer"
      aria-label="Time left"
    >
      <Icon name="clock" />
      {clockFace(seconds)}
    </span>
  );
}

/** Returns an offline seat that the table waits for. Where that is a secret, it may be any. */
function absentSeat(room: Room, state: State) {
  const awaited = awaitedSeats(state);
  const inPlay = viewOf(state.game).seatsInPlay?.(state) ?? [...room.seats.keys()];
  return (awaited.length ? awaited : inPlay).find((seat) => {
    const occupant = room.seats[seat];
    return occupant && !occupant.connected && !occupant.stand_in;
  });
}

function mayAskForSeat({ seat, host, want_seats }: Room) {
  const asked = want_seats?.includes(welcome.value?.player ?? "");
  return seat === null && !!host && !isHost.value && !asked;
}

interface Props {
  room: Room;
  game: LiveGame;
  scene: Scene;
  /** Whether moves can be made. */
  live: boolean;
  myTurn: boolean;
}

interface Status {
  text: string;
  action?: [label: string, act: () => void] | false;
}

function statusOf({ room, game, scene, live, myTurn }: Props): Status {
  const view = viewOf(scene.state.game);
  const sending = (request: Request) => () => send(request);
  if (room.status === "paused") {
    const resume = sending({ type: "pause", on: false });
    return { text: `Paused by ${hostName(room)}`, action: isHost.value && ["Resume", resume] };
  }
  if (scene.behind && game.state.result) {
    return { text: "The game is ending", action: ["Skip", skipAll] };
  }
  if (!live) return { text: "Waiting for the server" };
  if (scene.sending) return { text: "Sending your move…" };
  if (room.seats[room.seat ?? -1]?.stand_in) {
    const comeBack = sending({ type: "join", room: room.code });
    return { text: "A bot stands in for you", action: ["I'm back", comeBack] };
  }
  // Before all that changes from move to move, so that the button stays put.
  if (mayAskForSeat(room)) {
    return {
      text: view.status(scene),
      action: ["Ask for a seat", sending({ type: "ask_for_seat" })],
    };
  }
  if (scene.behind) {
    const next = view.isMyTurn?.(game.state) ?? game.state.prompt;
    const text = next ? "You are next" : view.status(scene);
    return { text, action: ["Skip", skipAll] };
  }
  const text = myTurn ? `Your turn: ${view.status(scene)}` : view.status(scene);
  const absent = absentSeat(room, scene.state);
  // While the turn is a secret, every seat may be told that it is theirs, and so wait for ever.
  if (absent === undefined || (myTurn && awaitedSeats(scene.state).length)) return { text };
  const offline = `${nameAt(scene.players, absent)} is offline`;
  return {
    text: myTurn ? `Your turn. ${offline}` : offline,
    action: isHost.value && ["Let a bot stand in", sending({ type: "stand_in", seat: absent })],
  };
}

/** Whom the table is waiting for, and for how long. */
export function TurnBanner(props: Props) {
  const { text, action } = statusOf(props);
  const deadline = props.live && !props.scene.behind && props.game.deadline;
  return (
    <div class={classes("turn row", props.myTurn && "yours")}>
      <p class="two-lines" role="status" aria-label="Turn">
        {text}
      </p>
      {deadline && <Countdown deadline={deadline} most={fullSeconds(props.game.state.prompt)} />}
      {action && (
        <Button key={action[0]} look="quiet" onClick={action[1]}>
          {action[0]}
        </Button>
      )}
    </div>
  );
}
