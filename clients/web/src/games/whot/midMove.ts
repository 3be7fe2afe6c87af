/** The table in the middle of a move, such as a general market that is half drawn. */
import type { WhotState } from "../../protocol";
import { eventsOf } from "../table";
import { type Shape, shapeOf } from "./pack";

export function without(hand: string[], cards: string[]) {
  const left = [...hand];
  for (const card of cards) if (left.includes(card)) left.splice(left.indexOf(card), 1);
  return left;
}

export function afterEvent(before: WhotState, event: WhotState["events"][number], end: WhotState) {
  if (event.type === "dealt") return end;
  const table = { ...before.table, hands: [...before.table.hands] };
  let hand = before.private?.hand ?? [];
  if (event.type === "played") {
    table.top = event.card;
    table.shape = event.request ?? (shapeOf(event.card) as Shape);
    table.owed = end.table.owed;
    table.hands[event.seat] = (table.hands[event.seat] ?? 0) - 1;
    if (event.seat === end.seat) hand = without(hand, [event.card]);
  }
  if (event.type === "drew") {
    table.market = Math.max(0, table.market - event.count);
    table.hands[event.seat] = (table.hands[event.seat] ?? 0) + event.count;
    if (event.cause === "debt") table.owed = 0;
    // In a knockout the move may end with a new deal, and a new hand.
    const counted = eventsOf(end.events, "deal_ended")[0]?.hands[event.seat];
    if (event.seat === end.seat) hand = counted ?? end.private?.hand ?? [];
  }
  if (event.type === "deal_ended") table.out = end.table.out;
  return { ...before, table, private: before.private && { hand } };
}
