import type { WhotState } from "../../protocol";
import { VerdictTag } from "../../room/VerdictTag";
import { last, range } from "../../text";
import { Avatar } from "../../ui/Avatar";
import { eventsOf, type Scene } from "../table";
import { Card } from "./Card";
import { sortedHand, worthOf } from "./pack";

const sumOf = (hand: string[]) =>
  sortedHand(hand)
    .map(({ card }) => worthOf(card))
    .join(" + ");

/** Standings after a deal: the lowest total first, then those knocked out, the latest first. */
export function HandTotals({ state: { table, outcome }, history, players }: Scene<WhotState>) {
  const counts = eventsOf(history, "deal_ended");
  const rows = range(players.length).map((seat) => {
    const outIn = table.out.indexOf(seat);
    const count = counts[outIn] ?? last(counts);
    const rank = outIn < 0 ? 0 : players.length - outIn;
    return { seat, outIn, rank, hand: count?.hands[seat] ?? [], total: count?.totals[seat] ?? 0 };
  });
  rows.sort((a, b) => a.rank - b.rank || a.total - b.total);
  return (
    <>
      <ol class="list hand-totals" aria-label="Hands and totals">
        {rows.map(({ seat, outIn, hand, total }) => (
          <li key={seat}>
            <Avatar player={players[seat] ?? { name: "" }} seat={seat} />
            <div class="grow">
              <p class="row">
                <strong class="name">{players[seat]?.name}</strong>
                {players[seat]?.bot && <span class="tag">bot</span>}
                <VerdictTag outcome={outcome} seat={seat} />
                {outIn >= 0 && <span class="tag warn">out in deal {outIn + 1}</span>}
              </p>
              <div class="shown-hand wrap">
                {sortedHand(hand).map(({ card, key }) => (
                  <Card key={key} card={card} />
                ))}
                {!hand.length && <small>Check up!</small>}
                {hand.length > 1 && <small class="sum">{sumOf(hand)} =</small>}
              </div>
            </div>
            <b class="total">
              <span class="sr-only">Total </span>
              {total}
            </b>
          </li>
        ))}
      </ol>
      <small>Each card counts its number, and stars count double.</small>
    </>
  );
}
