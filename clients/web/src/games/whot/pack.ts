import type { WhotTable } from "../../protocol";

export type Shape = WhotTable["shape"];

export const WHOT = "whot-20";

const FULL = [1, 2, 3, 4, 5, 7, 8, 10, 11, 12, 13, 14];
const SHORT = [1, 2, 3, 5, 7, 10, 11, 13, 14];
const NUMBERS = {
  circle: FULL,
  triangle: FULL,
  cross: SHORT,
  square: SHORT,
  star: FULL.slice(0, 7),
};

export const SHAPES = Object.keys(NUMBERS) as Shape[];

/** Every card, in the order that shuffles start from. */
export const PACK = [
  ...SHAPES.flatMap((shape) => NUMBERS[shape].map((number) => `${shape}-${number}`)),
  ...Array<string>(5).fill(WHOT),
];

export const shapeOf = (card: string) => card.split("-")[0] as Shape | "whot";
export const numberOf = (card: string) => Number(card.split("-")[1]);
export const worthOf = (card: string) => numberOf(card) * (shapeOf(card) === "star" ? 2 : 1);
export const cardName = (card: string) => (card === WHOT ? "Whot 20" : card.replace("-", " "));

/** Sorts a hand into pack order, with a key that tells one Whot from the next. */
export const sortedHand = (hand: string[]) =>
  [...hand]
    .sort((a, b) => PACK.indexOf(a) - PACK.indexOf(b))
    .map((card, at, cards) => ({ card, key: `${card}/${at - cards.indexOf(card)}` }));
