/** The games that the server offers, and the rules that a table starts from. */
import { viewOf } from "../games/registry";
import { welcome } from "../net/store";
import type { GameOffer, Preset, Room } from "../protocol";
import type { Rules } from "../types";

export interface Table {
  game: string;
  seats: number;
  rules: Rules;
}

export interface TimedTable extends Table {
  clock: number | null;
}

export interface Setup extends TimedTable {
  public: boolean;
  bot_chat: boolean;
  /** Asked only when a room is made. */
  watch?: boolean;
}

export const CLOCK_SECONDS = [10, 20, 30, 45, 60, 120, 300];

export const roomTable = ({ game, seats, rules }: Room) => ({ game, seats: seats.length, rules });

export const gameOffers = () => welcome.value?.games ?? [];

export const offerOf = (game: string) => gameOffers().find((offer) => offer.game === game);

/** Returns a game's title, or its name if it is no longer installed. */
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

export function newSetup(offer: GameOffer, seats = offer.usual_seats) {
  const { game, clock } = offer;
  return { game, seats, clock, rules: presetRules(offer, presetsFor(offer, seats)[0]) };
}

const unordered = (value: unknown) =>
  JSON.stringify(Array.isArray(value) ? [...value].sort() : value);

/** Returns the rules as the server will hold them, with its choices filled in. */
export const resolved = (game: string, rules: Rules) =>
  viewOf(game).rules?.resolve?.(rules) ?? rules;

/** Whether a table has every option of `wanted`. The order within a list does not matter. */
export function hasRules({ game, rules }: Table, wanted: Rules) {
  const held = resolved(game, rules);
  return Object.entries(wanted).every(([key, value]) => unordered(held[key]) === unordered(value));
}

/** The options in which a table differs from a preset. */
export function changesFrom(offer: GameOffer, table: Table, preset?: Preset) {
  const plain = resolved(table.game, presetRules(offer, preset));
  return offer.options.filter(({ key }) => !hasRules(table, { [key]: plain[key] ?? null }));
}

/** Of the presets that suit a table, the one that it differs from least. */
export function nearestPreset(offer: GameOffer, table: Table) {
  const distance = (preset: Preset) => changesFrom(offer, table, preset).length;
  return presetsFor(offer, table.seats).sort((a, b) => distance(a) - distance(b))[0];
}

/** Returns the preset that a table plays by, unless the host has changed something. */
export const matchingPreset = (offer: GameOffer, table: Table) =>
  presetsFor(offer, table.seats).find((preset) => !changesFrom(offer, table, preset).length);
