import { about } from "../games/catalogue";
import { welcome } from "../net/store";
import type { Rules } from "../types";

export interface Table {
  game: string;
  seats: number;
  rules: Rules;
}

export interface Setup extends Table {
  clock: number | null;
  public: boolean;
  bot_chat: boolean;
  /** Asked only when a room is made. */
  watch?: boolean;
}

export const offerOf = (game: string) => welcome.value?.games.find((offer) => offer.game === game);

export function defaultRules(game: string): Rules {
  const schema = offerOf(game)?.rules_schema.properties ?? {};
  const options = Object.entries(schema as Record<string, { default: Rules[string] }>);
  return Object.fromEntries(options.map(([key, option]) => [key, option.default]));
}

export function newSetup(game: string) {
  const { seats, clock = null } = about(game);
  return { game, seats, clock, rules: defaultRules(game) };
}

const unordered = (value: unknown) =>
  JSON.stringify(Array.isArray(value) ? [...value].sort() : value);

/** Whether `rules` has every option of `wanted`. The order within a list does not matter. */
export const hasRules = (rules: Rules, wanted: Rules) =>
  Object.entries(wanted).every(([key, value]) => unordered(rules[key]) === unordered(value));
