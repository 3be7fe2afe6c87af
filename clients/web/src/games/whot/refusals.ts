import type { WhotRules, WhotState } from "../../protocol";
import { capital } from "../../text";
import { toast } from "../../ui/Toasts";
import { nameAt, type TableProps } from "../table";
import { isSpecial } from "./deeds";
import { cardName, numberOf, WHOT } from "./pack";

function reason({ state, players, onMove, ...scene }: TableProps<WhotState>, card?: string) {
  const { table, prompt, seat } = state;
  const rules: WhotRules = scene.rules;
  if (!onMove) return "Nobody can move just now.";
  if (!prompt && table.turn === seat) return "Your move is on its way.";
  if (!prompt) return `It is ${nameAt(players, table.turn)}'s turn.`;
  if (table.decking || !card) return `Add another ${table.decking}, or pass.`;
  const isLast = state.private?.hand.length === 1;
  const special = card === WHOT || isSpecial(card, rules);
  if (isLast && special && rules.finish_on_special === "refused") {
    return "At this table you cannot finish on a special card or a Whot.";
  }
  const name = capital(cardName(card));
  if (table.owed) return `You owe ${table.owed} cards, and ${cardName(card)} is no defence.`;
  if (table.top === WHOT) return `${name} cannot follow: a ${table.shape} was asked for.`;
  return `${name} is neither a ${table.shape} nor a ${numberOf(table.top)}.`;
}

/** Says why a card, or else the market, cannot be tapped. While events wait, a tap skips one. */
export function refuse(props: TableProps<WhotState>, card?: string) {
  if (!props.behind && !props.replayed) toast(reason(props, card));
}
