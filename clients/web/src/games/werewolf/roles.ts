import { room } from "../../net/store";
import type { WerewolfPrivate, WerewolfState } from "../../protocol";
import { capital, tallied } from "../../text";
import type { Rules } from "../../types";
import type { OpeningCheck, RulesExtras } from "../view";

export type Role = WerewolfPrivate["role"];

export const isWithWolves = (role?: Role) => role === "werewolf" || role === "traitor";

/** Every role, in the order that shuffles start from. None, if the rules leave them to the server. */
export function allRoles(rules: Rules, seats: number): Role[] {
  if (!rules.roles) return [];
  const all = [...(rules.roles as Role[])];
  while (all.length < seats) all.push("villager");
  return all.sort();
}

export const opening: OpeningCheck<WerewolfState> = {
  shown: (state) => (room.value?.rules.roles ? (state.private?.role ?? "") : undefined),
  dealt: (stream, { seats, rules, seat }) =>
    stream.shuffled(allRoles(rules, seats))[seat ?? -1] ?? "",
};

export const rulesExtras: RulesExtras = {
  facts(rules, seats) {
    if (!rules.roles) return {};
    const roles = allRoles(rules, seats);
    const side = (wolves: boolean) =>
      tallied(roles.filter((role) => isWithWolves(role) === wolves).map(capital));
    return {
      roles: [
        ["Village", side(false)],
        ["Wolves", side(true)],
      ],
    };
  },
};
