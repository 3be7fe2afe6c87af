import type { WhotState } from "../../protocol";
import { last } from "../../text";
import type { Move } from "../../types";
import { nameAt } from "../table";
import type { GameView } from "../view";
import { AllHands } from "./AllHands";
import { Card, CardBack } from "./Card";
import { HandTotals } from "./HandTotals";
import { afterEvent } from "./midMove";
import { opening } from "./opening";
import { cardName, numberOf, WHOT } from "./pack";
import { WhotBoard } from "./WhotBoard";
import "./cards.css";
import "./felt.css";
import "./hand.css";

function adviceLabel(move: Move) {
  if (move.type !== "play") return move.type === "pass" ? "pass" : "market";
  const calls = [move.request && `need ${move.request}`, move.announce && "with the call"];
  return [cardName(String(move.card)), ...calls].filter(Boolean).join(", ");
}

const whot: GameView<WhotState> = {
  Table: WhotBoard,
  Ending: HandTotals,
  afterEvent,
  opening,

  Art: () => (
    <div class="fan">
      <Card card="star-4" />
      <Card card="circle-14" />
      <Card card={WHOT} />
    </div>
  ),

  status({ state: { table, prompt, seat }, history, players }) {
    if (last(history)?.type === "deal_ended") return "The hands are counted";
    if (!prompt && table.turn === seat) return "Your move is in";
    if (!prompt) return `${nameAt(players, table.turn)} is playing`;
    const canPlay = prompt.moves.some((move) => move.type === "play");
    if (table.decking) return canPlay ? `add another ${table.decking}, or pass` : "pass";
    if (table.owed) return canPlay ? `defend, or pick ${table.owed}` : `pick ${table.owed}`;
    if (!canPlay) return "go to market";
    return `play a ${table.shape}${table.top === WHOT ? "" : ` or ${numberOf(table.top)}`}`;
  },

  replay: {
    RevealedTable: AllHands,
    advice: {
      label: adviceLabel,
      Picture: ({ move }) => (move.card ? <Card card={String(move.card)} /> : <CardBack />),
    },
  },
};

export const views = { whot };
