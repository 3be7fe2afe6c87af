/** The plain board, which plays any game from the server's words and the legal moves. */
import { awaitedNames, awaitedSeats } from "../table";
import type { GameView } from "../view";
import { PlainBoard } from "./PlainBoard";
import "./plain.css";

export const plainView: GameView = {
  Table: PlainBoard,

  Art: ({ title }) => <b class="monogram disc">{[...title][0]}</b>,

  status({ state, players }) {
    if (state.prompt) return "choose a move";
    const others = awaitedSeats(state).filter((seat) => seat !== state.seat);
    return `Waiting for ${awaitedNames(players, others)}`;
  },
};
