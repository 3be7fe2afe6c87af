import type { WhotState } from "../../protocol";
import { last } from "../../text";
import { eventsOf, type GameView, nameAt } from "../table";
import { numberOf, WHOT } from "./pack";
import { WhotTable } from "./WhotTable";
import { story } from "./words";

export const whot: GameView<WhotState> = {
  Table: WhotTable,
  story,

  status({ state: { table, prompt }, players }) {
    if (!prompt) return `${nameAt(players, table.turn)} is playing`;
    const canPlay = prompt.moves.some((move) => move.type === "play");
    if (table.owed) return canPlay ? `defend, or pick ${table.owed}` : `pick ${table.owed}`;
    if (!canPlay) return "go to market";
    return `play a ${table.shape}${table.top === WHOT ? "" : ` or ${numberOf(table.top)}`}`;
  },

  ending({ state: { result }, history, players }) {
    const winner = result?.winners[0] ?? 0;
    if (result?.reason === "knockout") return "The last one left in the knockout.";
    if (result?.reason === "check_up")
      return `Check up! ${nameAt(players, winner)} has no cards left.`;
    return `Tender! The lowest count is ${last(eventsOf(history, "deal_ended"))?.totals[winner]}.`;
  },
};
