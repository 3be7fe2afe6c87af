/** The claim board, which the server keeps: what each seat stands by, and what it said before. */
import { computed, signal } from "@preact/signals";
import { onMessage } from "../net/session";
import type { BoardClaim } from "../protocol";
import { sideChannel } from "./channels";

const whole = signal<BoardClaim[]>([]);

/** This game's board, without what was claimed on a side channel. */
export const board = computed(() => whole.value.filter(({ to }) => !(to && sideChannel.value)));

/** A replay's board as it stood after so many moves. */
export const boardAfter = (history: BoardClaim[], moves: number) =>
  history
    .filter(({ at, dropped_at }) => at <= moves && (dropped_at ?? Infinity) > moves)
    .map((one) => ((one.changed_at ?? 0) > moves ? { ...one, changed_at: null } : one));

let gameId: string | null = null;

onMessage((message) => {
  if (message.type === "room" && message.game_id !== gameId) {
    gameId = message.game_id;
    whole.value = [];
  }
  if (message.type === "chat_log") whole.value = message.board ?? [];
  if (message.type === "board_row") {
    whole.value = [...whole.value.filter(({ seat }) => seat !== message.seat), ...message.claims];
  }
});
