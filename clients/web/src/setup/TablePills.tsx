/** Choosing a game, and the size of its table. */
import type { GameOffer } from "../protocol";
import { range } from "../text";
import { Pills } from "../ui/fields";
import { gameOffers } from "./setup";

interface Props<T> {
  value: T;
  onChange(value: T): void;
}

export function GamePills({ value, onChange }: Props<GameOffer>) {
  const choices = gameOffers().map((offer) => [offer, offer.title] as const);
  return <Pills label="Game" choices={choices} value={value} onChange={onChange} />;
}

export function SeatPills({ offer, value, onChange }: Props<number> & { offer: GameOffer }) {
  const { min_seats: fewest, max_seats: most } = offer;
  if (most === fewest) return null;
  const choices = range(most - fewest + 1, fewest).map((n) => [n, String(n)] as const);
  return (
    <div class="seat-pills">
      <Pills label="Seats" choices={choices} value={value} onChange={onChange} />
    </div>
  );
}
