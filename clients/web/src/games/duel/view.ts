import type { DuelState } from "../../protocol";
import { counted } from "../../text";
import { eventsOf, type GameView, nameAt } from "../table";
import { DuelTable } from "./DuelTable";
import { ORACLE } from "./rounds";

export const duel: GameView<DuelState> = {
  Table: DuelTable,

  status({ state: { game, prompt, seat }, players }) {
    if (seat === null) return "Both are choosing";
    if (!prompt) return `Waiting for ${nameAt(players, 1 - seat)}`;
    if (game === "rps") return "make your throw";
    return seat === ORACLE ? "guess their choice" : "fool the oracle";
  },

  ending({ state: { table } }) {
    const [high, low] = [...table.scores].sort((a, b) => b - a);
    return `${high} to ${low}, after ${counted(table.round, "round")}.`;
  },

  story: ({ history, players }) =>
    eventsOf(history, "round").map(({ choices }, round) => {
      const throws = choices.map((choice, seat) => `${nameAt(players, seat)} ${choice}`);
      return `Round ${round + 1}: ${throws.join(", ")}.`;
    }),
};
