/** The plain board, which plays any game from the server's words and the legal moves. */
import { awaitedSeats, namesOf } from "../table";
import type { GameView } from "../view";
import { PlainTable } from "./PlainTable";
import "./plain.css";

const MOST_NAMED = 2;

export const plainView: GameView = {
  Table: PlainTable,

  Art: ({ title }) => (
    <div class="art art-plain" aria-hidden="true">
      <b>{[...title][0]}</b>
    </div>
  ),

  status({ state, players }) {
    if (state.prompt) return "choose a move";
    const others = awaitedSeats(state).filter((seat) => seat !== state.seat);
    const few = others.length > 0 && others.length <= MOST_NAMED;
    return `Waiting for ${few ? namesOf(players, others) : "the next move"}`;
  },
};
