/** The screens of a game that has none of its own. They need only what the server sends. */
import type { State } from "../../protocol";
import { lazy } from "../../ui/lazy";
import { awaitedNames, awaitedSeats } from "../table";
import type { GameView } from "../view";

/** Tells how a move is made, since a card or a seat does not look like a button. */
function howToMove({ prompt, words }: State) {
  const { hand = [], rows = [], seats = [] } = words?.layout ?? {};
  const pieces = [...hand, ...rows, ...seats].flatMap((holder) => holder.pieces);
  const kind = pieces.find(({ moves }) => moves)?.kind;
  if (kind) return `tap a ${kind}`;
  if (seats.some(({ moves }) => moves)) return "tap a player";
  return prompt?.typed ? "type your move" : "choose a move";
}

export const plainView: GameView = {
  Table: lazy(async () => (await import("./AnyBoard")).AnyBoard),

  noAnalysis: true,

  Art: ({ title }) => <b class="monogram disc">{[...title][0]}</b>,

  status({ state, players }) {
    if (state.prompt) return howToMove(state);
    const others = awaitedSeats(state).filter((seat) => seat !== state.seat);
    return `Waiting for ${awaitedNames(players, others)}`;
  },

  // What an event reveals is shown with that event, though the rest of the table waits.
  afterEvent(before, _, end) {
    const [words, reveal] = [before.words, end.words?.layout?.reveal];
    if (!words?.layout || !reveal) return before;
    return { ...before, words: { ...words, layout: { ...words.layout, reveal } } };
  },
};
