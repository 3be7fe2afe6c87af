/** Every house rule in players' words, and the presets. */
import { NAMED_ROLES, ROLES, SHOOTERS } from "../games/avalon/roles";
import { SPECIALS } from "../games/whot/pack";
import { capital, range } from "../text";
import type { Rules } from "../types";
import type { Choices } from "../ui/fields";

export interface Option {
  key: string;
  label: string;
  about: string;
  /** Without choices it is a switch. */
  choices?: Choices<Rules[string]>;
  /** The switch says whether the rule's list holds this item. */
  item?: number | string;
}

const numbers = (counts: number[]) => counts.map((count) => [count, String(count)] as const);

const WHOT: Option[] = [
  {
    key: "hand_size",
    label: "Cards dealt",
    about: "How many each player starts with.",
    choices: numbers(range(6, 3)),
  },
  ...[...SPECIALS].map(([item, { call, effect }]) => ({
    key: "specials",
    item,
    label: `${item} is ${call}`,
    about: effect,
  })),
  {
    key: "defence",
    label: "Defending a pick",
    about: "When you answer pick two or pick three with the same number.",
    choices: Object.entries({
      stack: "adds to it",
      pass: "passes it on",
      cancel: "cancels it",
      none: "not allowed",
    }),
  },
  { key: "whot_blocks", label: "Whot blocks a pick", about: "A Whot cancels the cards you owe." },
  {
    key: "market_continues",
    label: "Play on after general market",
    about: "Whoever played the 14 goes again.",
  },
  { key: "star_skips_two", label: "Star 8 skips two", about: "Except when only two are playing." },
  {
    key: "finish_on_special",
    label: "Special as last card",
    about: "When your last card is a special one or a Whot.",
    choices: Object.entries({ wins: "wins", refused: "not allowed", draws: "draw one more" }),
  },
  {
    key: "reshuffles",
    label: "Market is refilled",
    about: "When it runs out for good, hands are counted (tender): the lowest total wins.",
    choices: [...["never", "once", "twice", "three times"].entries(), [null, "always"]],
  },
  {
    key: "calls",
    label: "Calling last card",
    about: "Whether you must remember to say it as you go down to one card.",
    choices: Object.entries({ auto: "done for you", required: "call, or pick two" }),
  },
  {
    key: "knockout",
    label: "Knockout",
    about: "After each deal the highest count leaves the table.",
  },
];

const AVALON: Option[] = [
  ...NAMED_ROLES.map((item) => ({ key: "roles", item, label: capital(item), about: ROLES[item] })),
  {
    key: "shooter",
    label: "Shot at Merlin",
    about:
      "The evil role that names Merlin: usually the Assassin, else Mordred, Morgana or Oberon.",
    choices: [[null, "the usual role"], ...SHOOTERS.map((role) => [role, capital(role)] as const)],
  },
  {
    key: "lady",
    label: "Lady of the Lake",
    about: "After quests 2, 3 and 4 her holder learns one player's side, and passes her to them.",
  },
];

const DUEL: Option[] = [
  {
    key: "rounds",
    label: "Rounds",
    about: "The higher score after so many rounds wins.",
    choices: numbers([1, 3, 5, 10, 20, 30, 50, 100, 200, 500, 1000, 2000]),
  },
];

export const OPTIONS: Record<string, Option[]> = {
  whot: WHOT,
  avalon: AVALON,
  rps: DUEL,
  oracle: DUEL,
};

/** Each is the game's defaults with these changes. */
export const PRESETS: Record<string, Record<string, Rules>> = {
  whot: {
    Nigerian: {},
    "No mercy": { defence: "none", calls: "required", finish_on_special: "refused" },
    Knockout: { knockout: true },
    British: { specials: [] },
  },
  avalon: {
    "Merlin and the Assassin": {},
    "Percival and Morgana": { roles: ["merlin", "percival", "assassin", "morgana"] },
    "Full court (7 or more)": {
      roles: ["merlin", "percival", "assassin", "morgana", "mordred"],
      lady: true,
    },
    "The Resistance": { roles: [] },
  },
};

export const CLOCKS: Choices<number | null> = [
  [null, "none"],
  ...[10, 20, 30, 45, 60, 120, 300].map((seconds) => [seconds, `${seconds} s a move`] as const),
];
