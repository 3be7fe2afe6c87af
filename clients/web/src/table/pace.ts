/** The queue between the socket and the table, which shows events one at a time. */

import { computed, signal } from "@preact/signals";
import { viewOf } from "../games/registry";
import type { State } from "../protocol";
import { stored } from "../storage";
import { last } from "../text";
import { longestBacklogMs } from "./backlog";
import type { Game } from "./game";

/** The table as one event left it, and how long it stays on screen. */
interface Beat {
  state: Game["state"];
  /** How many of the game's events have happened. */
  events: number;
  ms: number;
}

// The result repeats what the last event said.
const BEFORE_RESULT_MS = 2_500;

export const oneAtATime = stored("one-at-a-time", true);

/** The first is on screen. */
const beats = signal<Beat[]>([]);
export const shown = computed(() => beats.value[0]);
export const behind = computed(() => beats.value.length > 1);

let shownSince = 0;
let caughtUpBy = 0;
let timer: number | undefined;

function beatsOf({ state, history }: Game, earlier: Game): Beat[] {
  const { after } = viewOf(state.game);
  const { events, words, result } = state;
  let before: State = { ...earlier.state, prompt: null };
  const made = events.map((event, at): Beat => {
    const isLast = at === events.length - 1;
    before = isLast ? state : (after?.(before, event, state) ?? before);
    const ms = words.ms[at] ?? 0;
    return {
      state: { ...(before as Beat["state"]), result: null },
      events: earlier.history.length + at + 1,
      ms: isLast && result ? Math.min(ms, BEFORE_RESULT_MS) : ms,
    };
  });
  return result ? [...made, { state, events: history.length, ms: 0 }] : made;
}

/** Sets the time of the next beat, hurrying all of them alike if they would end too late. */
function schedule() {
  clearTimeout(timer);
  const [current, ...queued] = beats.value;
  if (!current || !queued.length) return;
  const now = performance.now();
  const left = Math.max(0, shownSince + current.ms - now);
  if (!left) return skip();
  const backlog = queued.slice(0, -1).reduce((sum, beat) => sum + beat.ms, left);
  timer = setTimeout(skip, left * Math.min(1, (caughtUpBy - now) / backlog));
}

export function present(game: Game, earlier: Game | null) {
  const { state, history } = game;
  const atOnce = !oneAtATime.value || document.hidden || viewOf(state.game).instant;
  const newest = last(beats.value);
  if (!earlier || !newest || atOnce) {
    beats.value = [{ state, events: history.length, ms: 0 }];
  } else if (state.events.length || state.result) {
    beats.value = [...beats.value, ...beatsOf(game, earlier)];
  } else {
    beats.value = [...beats.value.slice(0, -1), { ...newest, state }]; // a secret move
  }
  caughtUpBy = performance.now() + longestBacklogMs(state.prompt);
  schedule();
}

/** On to the next event. */
export function skip() {
  if (!behind.value) return;
  beats.value = beats.value.slice(1);
  shownSince = performance.now();
  schedule();
}

/** On to the present, with nothing to hold up the next event. */
export function skipAll() {
  beats.value = beats.value.slice(-1);
  shownSince = -Infinity;
}

export function clearTable() {
  beats.value = [];
}
