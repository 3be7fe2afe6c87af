import type { WerewolfPrivate, WerewolfState } from "../../protocol";
import { capital, tallied } from "../../text";
import type { Rules } from "../../types";
import type { OpeningCheck, RulesExtras } from "../view";

export type Role = WerewolfPrivate["role"];

export const isWithWolves = (role?: Role) => role === "werewolf" || role === "traitor";

// Where the rules name no roles: the werewolves and traitors at 5 seats, at 6, and so on.
const USUAL_WEREWOLVES = [1, 1, 2, 2, 2, 2, 3, 3, 3, 3, 4];
const USUAL_TRAITORS = [1, 1, 0, 0, 1, 1, 0, 0, 1, 1, 0];
const FEWEST_SEATS = 5;
const FEWEST_FOR_A_GUARD = 7;

const copies = (role: Role, count = 0) => Array<Role>(Math.max(0, count)).fill(role);

const usualRoles = (seats: number) => [
  ...copies("werewolf", USUAL_WEREWOLVES[seats - FEWEST_SEATS]),
  ...copies("traitor", USUAL_TRAITORS[seats - FEWEST_SEATS]),
  ...copies("seer", 1),
  ...copies("guard", seats < FEWEST_FOR_A_GUARD ? 0 : 1),
];

/** Every role at a table of this size, in the order that shuffles start from. */
export function cast(rules: Rules, seats: number): Role[] {
  const named = (rules.roles as Role[] | null) ?? usualRoles(seats);
  return [...named, ...copies("villager", seats - named.length)].sort();
}

export const opening: OpeningCheck<WerewolfState> = {
  shown: (state) => state.private?.role ?? "",
  dealt: (stream, { seats, rules, seat }) => stream.shuffled(cast(rules, seats))[seat ?? -1] ?? "",
};

export const rulesExtras: RulesExtras = {
  resolve: (rules) => rules,
  afterChange: (rules) => rules,
  facts(rules, seats) {
    const side = (wolves: boolean) =>
      tallied(
        cast(rules, seats)
          .filter((role) => isWithWolves(role) === wolves)
          .map(capital),
      );
    return {
      roles: [
        ["Village", side(false)],
        ["Wolves", side(true)],
      ],
    };
  },
};
