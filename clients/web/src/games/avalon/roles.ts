import type { AvalonPrivate } from "../../protocol";
import { capital, tallied } from "../../text";
import type { Rules } from "../../types";
import type { RulesExtras } from "../view";

export type Role = AvalonPrivate["role"];

const SHOOTERS: Role[] = ["assassin", "mordred", "morgana", "oberon"];
export const MAX_REJECTIONS = 5;

export const isEvil = (role: Role) => role === "minion" || SHOOTERS.includes(role);

const rolesIn = (rules: Rules) => (rules.roles ?? []) as Role[];

/** Every role at a table of this size, in the order that shuffles start from. */
export function allRoles(rules: Rules, seats: number): Role[] {
  const all = [...rolesIn(rules)];
  while (all.filter(isEvil).length < Math.ceil(seats / 3)) all.push("minion");
  while (all.length < seats) all.push("servant");
  return all.sort();
}

export const rulesExtras: RulesExtras = {
  resolve(rules) {
    if (rules.shooter || !rolesIn(rules).includes("merlin")) return rules;
    return { ...rules, shooter: SHOOTERS.find((role) => rolesIn(rules).includes(role)) ?? null };
  },

  // A chosen shooter may not be among the new roles.
  afterChange: (rules, key) => (key === "roles" ? { ...rules, shooter: null } : rules),

  facts(rules, seats) {
    const roles = allRoles(rules, seats);
    const side = (evil: boolean) =>
      tallied(roles.filter((role) => isEvil(role) === evil).map(capital));
    return {
      roles: [
        ["Good", side(false)],
        ["Evil", side(true)],
      ],
      shooter: rules.shooter ? undefined : [],
    };
  },
};
