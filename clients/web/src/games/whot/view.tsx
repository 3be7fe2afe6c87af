import type { WhotState } from "../../protocol";
import type { Move } from "../../types";
import { nameAt } from "../table";
import type { GameView } from "../view";
import { AllHands } from "./AllHands";
import { Card, CardBack } from "./Card";
import { opening } from "./opening";
import { cardName, numberOf, WHOT } from "./pack";
import { WhotTable } from "./WhotTable";
import "./cards.css";
import "./felt.css";
import "./hand.css";

function adviceLabel(move: Move) {
  if (move.type !== "play") return "market";
  const calls = [move.request && `need ${move.request}`, move.announce && "last card"];
  return [cardName(String(move.card)), ...calls].filter(Boolean).join(", ");
}

const whot: GameView<WhotState> = {
  Table: WhotTable,
  opening,

  Art: () => (
    <div class="art art-whot" aria-hidden="true">
      <div class="fan">
        <Card card="star-4" />
        <Card card="circle-14" />
        <Card card={WHOT} />
      </div>
    </div>
  ),

  status({ state: { table, prompt }, players }) {
    if (!prompt) return `${nameAt(players, table.turn)} is playing`;
    const canPlay = prompt.moves.some((move) => move.type === "play");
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
