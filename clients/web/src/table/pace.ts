/** The queue between the socket and the table, which shows events one at a time. */

import { computed, signal } from "@preact/signals";
import { viewOf } from "../games/registry";
import type { Assist, State, Words } from "../protocol";
import { stored } from "../storage";
import { last } from "../text";
import { longestBacklogMs } from "./backlog";

/** A game as the server has described it so far. */
export interface LiveGame {
  id: string | null;
  /** The page asks for words when it says hello, so every state has them. */
  state: State & { words: Words };
  /** Every event since the deal, and the server's sentence for each. */
  history: State["events"];
  sentences: string[];
  assists: Assist[];
  /** When the running clock ends, by `performance.now()`. */
  deadline: number | null;
}

/** The table as one event left it, and how long it stays on screen. */
interface Step {
  state: LiveGame["state"];
  /** How many of the game's events have happened. */
  events: number;
  ms: number;
}

// The result repeats what the last event said.
const BEFORE_RESULT_MS = 2_500;

export const oneAtATime = stored("one-at-a-time", true);

/** The queue of steps. The first one is on screen. */
const steps = signal<Step[]>([]);
export const shown = computed(() => steps.value[0]);
export const behind = computed(() => steps.value.length > 1);

let shownSince = 0;
let caughtUpBy = 0;
let timer: number | undefined;

function stepsOf({ state, history }: LiveGame, earlier: LiveGame): Step[] {
  const { afterEvent } = viewOf(state.game);
  const { events, words, result } = state;
  let before: State = { ...earlier.state, prompt: null };
  const made = events.map((event, at): Step => {
    const isLast = at === events.length - 1;
    before = isLast ? state : (afterEvent?.(before, event, state) ?? before);
    const ms = words.ms[at] ?? 0;
    return {
      state: { ...(before as Step["state"]), result: null, outcome: null },
      events: earlier.history.length + at + 1,
      ms: isLast && result ? Math.min(ms, BEFORE_RESULT_MS) : ms,
    };
  });
  return result ? [...made, { state, events: history.length, ms: 0 }] : made;
}

/** Sets the time of the next step, hurrying all of them alike if they would end too late. */
function schedule() {
  clearTimeout(timer);
  const [current, ...queued] = steps.value;
  if (!current || !queued.length) return;
  const now = performance.now();
  const left = Math.max(0, shownSince + current.ms - now);
  if (!left) return skip();
  const backlog = queued.slice(0, -1).reduce((sum, step) => sum + step.ms, left);
  timer = setTimeout(skip, left * Math.min(1, (caughtUpBy - now) / backlog));
}

export function enqueue(game: LiveGame, earlier: LiveGame | null) {
  const { state, history } = game;
  const atOnce = !oneAtATime.value || document.hidden || viewOf(state.game).instant;
  const newest = last(steps.value);
  if (!earlier || !newest || atOnce) {
    steps.value = [{ state, events: history.length, ms: 0 }];
  } else if (state.events.length || state.result) {
    steps.value = [...steps.value, ...stepsOf(game, earlier)];
  } else {
    steps.value = [...steps.value.slice(0, -1), { ...newest, state }]; // a secret move
  }
  caughtUpBy = performance.now() + longestBacklogMs(state.prompt);
  schedule();
}

/** Shows the next event. */
export function skip() {
  if (!behind.value) return;
  steps.value = steps.value.slice(1);
  shownSince = performance.now();
  schedule();
}

/** Shows the latest state, and lets the next event follow at once. */
export function skipAll() {
  steps.value = steps.value.slice(-1);
  shownSince = -Infinity;
}

export function clearTable() {
  steps.value = [];
}
