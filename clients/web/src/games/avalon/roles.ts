import type { AvalonRules } from "../../protocol";
import type { Role, Rules } from "../../types";

export const ROLES: Record<Role, string> = {
  merlin: "Good. Sees the evil players except Mordred, and must not be found out.",
  percival: "Good. Sees Merlin and Morgana, but not which is which.",
  servant: "Good. Knows nobody's side, and must work it out from the votes.",
  assassin: "Evil. Can still win at the end by naming Merlin.",
  morgana: "Evil. Looks like Merlin to Percival.",
  mordred: "Evil. Hidden from Merlin.",
  oberon: "Evil. Does not know the other evil players, nor they him.",
  minion: "Evil. Knows the other evil players, except Oberon.",
};

export const SHOOTERS: Role[] = ["assassin", "mordred", "morgana", "oberon"];
export const NAMED_ROLES: Role[] = ["merlin", "percival", ...SHOOTERS];
export const MAX_REJECTIONS = 5;

export const isEvil = (role: Role) => role === "minion" || SHOOTERS.includes(role);

/** Every role at a table of this size, in the order that shuffles start from. */
export function cast({ roles = [] }: AvalonRules, seats: number): Role[] {
  const all: Role[] = [...roles];
  while (all.filter(isEvil).length < Math.ceil(seats / 3)) all.push("minion");
  while (all.length < seats) all.push("servant");
  return all.sort();
}

const rolesIn = (rules: Rules) => (rules.roles ?? []) as Role[];

/** The rules as the server will hold them, with the usual shooter named. */
export function settled(rules: Rules): Rules {
  if (rules.shooter || !rolesIn(rules).includes("merlin")) return rules;
  return { ...rules, shooter: SHOOTERS.find((role) => rolesIn(rules).includes(role)) ?? null };
}

const NEEDS: [Role, Role, string][] = [
  ["morgana", "percival", "Morgana has nobody to fool without Percival."],
  ["percival", "merlin", "Percival has nobody to protect without Merlin."],
  ["mordred", "merlin", "Mordred has nobody to hide from without Merlin."],
  ["assassin", "merlin", "The Assassin has nobody to shoot without Merlin."],
];

/** What is allowed but pointless about a set of roles. */
export function oddities(rules: Rules) {
  const has = (role: Role) => rolesIn(rules).includes(role);
  return NEEDS.filter(([role, needed]) => has(role) && !has(needed)).map(([, , text]) => text);
}
