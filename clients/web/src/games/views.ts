import type { State } from "../types";
import { avalon } from "./avalon/view";
import { duel } from "./duel/view";
import type { GameView } from "./table";
import { whot } from "./whot/view";

const VIEWS = { whot, avalon, rps: duel, oracle: duel };

/** Undefined for a game that is newer than this page. */
export const viewOf = (state: State) => VIEWS[state.game] as unknown as GameView | undefined;
