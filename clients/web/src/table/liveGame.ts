/** The game as the server last told it. `pace.ts` decides how much of it is on screen. */

import { effect, signal } from "@preact/signals";
import { noteOpening } from "../fair/dealNotes";
import { onMessage, socket } from "../net/session";
import type { Refusal } from "../net/socket";
import { room } from "../net/store";
import { sentence } from "../text";
import type { Move } from "../types";
import { clearHint, toast } from "../ui/Toasts";
import { clearTable, enqueue, type LiveGame, skipAll } from "./pace";

export const latest = signal<LiveGame | null>(null);

/** The prompt whose answer is on its way, so that the table stops offering it at once. */
export const answered = signal<number | null>(null);

function onState(state: LiveGame["state"]) {
  if (!room.value) return;
  const earlier = state.full ? null : latest.value;
  // A hint such as "Waiting for Lara" is out of date once it is this seat's turn.
  if (state.prompt && state.prompt.id !== earlier?.state.prompt?.id) clearHint();
  const left = state.prompt?.ms_left ?? state.words.ms_left;
  latest.value = {
    id: room.value.game_id,
    state,
    history: [...(earlier?.history ?? []), ...state.events],
    sentences: [...(earlier?.sentences ?? []), ...state.words.events],
    assists: [...(earlier?.assists ?? []), ...state.words.assisted],
    deadline: left === null ? null : performance.now() + left,
  };
  enqueue(latest.value, earlier);
  noteOpening(room.value, state);
}

onMessage((message) => {
  if (message.type === "welcome") answered.value = null;
  if (message.type === "state") onState(message as LiveGame["state"]);
});

// A game goes when its room is left, is set up anew or deals again.
effect(() => {
  const { status, game_id } = room.value ?? {};
  if (status !== "waiting" && game_id === latest.peek()?.id) return;
  latest.value = answered.value = null;
  clearTable();
});

/** Sends a move that is known to be illegal, because the server's refusal says why it is. */
export function explainIllegalMove(move: Move) {
  const prompt = latest.value?.state.prompt;
  if (!prompt) return;
  socket
    .ask({ type: "move", prompt: prompt.id, move })
    .catch(({ message }: Refusal) => toast(sentence(message), "hint"));
}

const MOVE_FAILURES: Record<string, string> = {
  stale_prompt: "Too late: the game has moved on.",
  offline: "The connection was lost, so your move may not have arrived.",
};

/** Returns whether the move was made. The game's reason for refusing it goes to `onRefusal`. */
export async function makeMove(move: Move, onRefusal?: (reason: string) => void) {
  const prompt = latest.value?.state.prompt;
  if (!prompt || answered.value === prompt.id) return false;
  answered.value = prompt.id;
  clearHint();
  skipAll(); // a player who moves needs no more of the earlier events
  try {
    await socket.askUrgently({ type: "move", prompt: prompt.id, move });
    return true;
  } catch (error) {
    const { code, message } = error as Refusal;
    if (onRefusal && !MOVE_FAILURES[code]) onRefusal(sentence(message));
    else toast(MOVE_FAILURES[code] ?? sentence(message), "error");
    if (answered.value === prompt.id) answered.value = null;
    return false;
  }
}
