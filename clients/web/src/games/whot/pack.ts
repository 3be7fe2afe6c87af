import type { Shape } from "../../types";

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

/** In the order that shuffles start from. */
export const PACK = [
  ...SHAPES.flatMap((shape) => NUMBERS[shape].map((number) => `${shape}-${number}`)),
  ...Array<string>(5).fill(WHOT),
];

export const SPECIALS = new Map([
  [1, { call: "hold on", effect: "You play again." }],
  [2, { call: "pick two", effect: "The next player draws two, unless they can defend." }],
  [5, { call: "pick three", effect: "The next player draws three, unless they can defend." }],
  [8, { call: "suspension", effect: "The next player misses a turn." }],
  [14, { call: "general market", effect: "Everyone else draws one." }],
]);

export const shapeOf = (card: string) => card.split("-")[0] as Shape | "whot";
export const numberOf = (card: string) => Number(card.split("-")[1]);
export const cardName = (card: string) => (card === WHOT ? "Whot 20" : card.replace("-", " "));

/** In pack order, with a key that tells one Whot from the next. */
export const arranged = (hand: string[]) =>
  [...hand]
    .sort((a, b) => PACK.indexOf(a) - PACK.indexOf(b))
    .map((card, at, cards) => ({ card, key: `${card}/${at - cards.indexOf(card)}` }));
