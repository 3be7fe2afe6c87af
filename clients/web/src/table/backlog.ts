/** Decides how far the table may fall behind the server. */
import type { State } from "../protocol";

const LONGEST_BACKLOG_MS = 15_000; // as on the server, whose clocks wait no longer
// How much of a player's running clock the backlog may use: the smaller of these two.
const CLOCK_MS = 1000;
const CLOCK_SHARE = 0.05;

/** Returns the time within which every waiting event must have been shown. */
export function longestBacklogMs(prompt: State["prompt"]) {
  if (!prompt || prompt.ms_left === null) return LONGEST_BACKLOG_MS;
  return Math.max(prompt.wait_ms ?? 0, Math.min(CLOCK_MS, CLOCK_SHARE * prompt.ms_left));
}
