import type { Assist, State, Words } from "../protocol";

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
