/** The screens of a game that has none of its own. They need only what the server sends. */
import type { State } from "../../protocol";
import type { Move } from "../../types";
import { lazy } from "../../ui/lazy";
import { awaitedNames, awaitedSeats } from "../table";
import type { GameView } from "../view";

/** Tells how a move is made, where that holds for the whole turn. The board leads through steps. */
function howToMove({ prompt, words }: State) {
  const { hand = [], rows = [], seats = [] } = words?.layout ?? {};
  const pieces = [...hand, ...rows, ...seats].flatMap((holder) => holder.pieces);
  const targets = [...pieces, ...seats].filter(({ moves }) => moves);
  const isTyped = ({ type }: Move) => prompt?.typed?.some(({ move }) => move === type);
  if (!targets.length) return prompt?.moves.every(isTyped) ? "type your move" : "choose a move";
  if (prompt?.typed || targets.some(({ moves = [] }) => moves.length > 1)) return "make your move";
  return `tap a ${pieces.find(({ moves }) => moves)?.kind ?? "player"}`;
}

export const plainView: GameView = {
  Table: lazy(async () => (await import("./AnyBoard")).AnyBoard),

  noAnalysis: true,

  Art: ({ title }) => <b class="monogram disc">{[...title][0]}</b>,

  status({ state, players, behind }) {
    if (state.prompt) return howToMove(state);
    const others = awaitedSeats(state).filter((seat) => seat !== state.seat);
    if (behind && !others.length) return "Showing what happened";
    return `Waiting for ${awaitedNames(players, others)}`;
  },

  // Until a move's last event the table stays as it was, but awaits nobody and shows any reveal.
  afterEvent({ table, words, ...before }, _, end) {
    const layout = words?.layout && {
      ...words.layout,
      seats: words.layout.seats.map((seat) => ({ ...seat, awaited: false })),
      reveal: end.words?.layout?.reveal ?? words.layout.reveal,
    };
    return {
      ...before,
      table: { ...table, waiting: [] },
      words: words && { ...words, layout, phase_call: "" },
    };
  },
};
