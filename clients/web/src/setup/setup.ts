/** The games that the server offers, and the rules that a table starts from. */
import { viewOf } from "../games/registry";
import { welcome } from "../net/store";
import type { GameOffer, Preset } from "../protocol";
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

export const gameOffers = () => welcome.value?.games ?? [];

export const offerOf = (game: string) => gameOffers().find((offer) => offer.game === game);

/** A game that is no longer installed goes by its name. */
export const titleOf = (game: string) => offerOf(game)?.title ?? game;

export const presetsFor = ({ presets }: GameOffer, seats: number) =>
  presets.filter(
    ({ min_seats = seats, max_seats = seats }) => min_seats <= seats && seats <= max_seats,
  );

/** The game's defaults, with a preset's changes. */
export const presetRules = ({ options }: GameOffer, preset?: Preset): Rules => ({
  ...Object.fromEntries(options.map((option) => [option.key, option.default])),
  ...preset?.rules,
});

const startingRules = (offer: GameOffer, seats: number) =>
  presetRules(offer, presetsFor(offer, seats)[0]);

export function newSetup(offer: GameOffer) {
  const { game, usual_seats: seats, clock } = offer;
  return { game, seats, clock, rules: startingRules(offer, seats) };
}

const unordered = (value: unknown) =>
  JSON.stringify(Array.isArray(value) ? [...value].sort() : value);

const resolved = (game: string, rules: Rules) => viewOf(game).rules?.resolve(rules) ?? rules;

/** Whether a table has every option of `wanted`. The order within a list does not matter. */
export function hasRules({ game, rules }: Table, wanted: Rules) {
  const held = resolved(game, rules);
  return Object.entries(wanted).every(([key, value]) => unordered(held[key]) === unordered(value));
}

/** The preset whose rules a table has, among those that suit it. */
export const presetOf = (offer: GameOffer, table: Table) =>
  presetsFor(offer, table.seats).find((preset) =>
    hasRules(table, resolved(table.game, presetRules(offer, preset))),
  );

/** The rules for another number of seats. What the host chose stays, unless it no longer suits. */
export function rulesForSeats(offer: GameOffer, table: Table, seats: number) {
  const untouched = hasRules(table, resolved(table.game, startingRules(offer, table.seats)));
  const unsuited = presetOf(offer, table) && !presetOf(offer, { ...table, seats });
  return untouched || unsuited ? startingRules(offer, seats) : table.rules;
}
