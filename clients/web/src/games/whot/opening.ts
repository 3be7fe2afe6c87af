/** Checks the deal, by comparing who starts, the call card and a seat's hand as one string. */
import type { WhotRules, WhotState } from "../../protocol";
import type { OpeningCheck } from "../view";
import { numberOf, PACK, WHOT } from "./pack";

const line = (first: number | null, top: string, hand: string[]) =>
  [first, top, ...[...hand].sort()].join(" ");

export const opening: OpeningCheck<WhotState> = {
  shown: ({ table, private: own }) => line(table.turn, table.top, own?.hand ?? []),

  dealt(stream, { seats, rules, seat }) {
    const { specials, hand_size: size } = rules as unknown as Required<WhotRules>;
    const cards = stream.shuffled(PACK);
    const plain = (card: string) => card !== WHOT && !specials.some((n) => n === numberOf(card));
    const [top = ""] = cards.splice(cards.findIndex(plain), 1);
    const rest = stream.shuffled(cards);
    const hand = seat === null ? [] : rest.slice(seat * size, (seat + 1) * size);
    return line(stream.below(seats), top, hand);
  },
};
