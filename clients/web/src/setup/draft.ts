/** A table while it is being set up: a preset, and the host's own changes on top of it. */
import { viewOf } from "../games/registry";
import type { GameOffer, Preset } from "../protocol";
import type { Rules } from "../types";
import { changesFrom, nearestPreset, presetRules, presetsFor, type TimedTable } from "./setup";

export interface TableDraft extends TimedTable {
  /** The preset that the host chose. Without one that suits the seats, it is the first that does. */
  chosen?: string;
}

export function draftOf(offer: GameOffer, table: TableDraft): TableDraft {
  const nearest = nearestPreset(offer, table);
  const isFirst = nearest === presetsFor(offer, table.seats)[0];
  return { ...table, chosen: isFirst ? undefined : nearest?.name };
}

export function presetOf(offer: GameOffer, { seats, chosen }: TableDraft) {
  const suited = presetsFor(offer, seats);
  return suited.find(({ name }) => name === chosen) ?? suited[0];
}

function ownChanges(offer: GameOffer, table: TableDraft): Rules {
  const changed = changesFrom(offer, table, presetOf(offer, table));
  return Object.fromEntries(changed.map(({ key }) => [key, table.rules[key] ?? null]));
}

export function withSeats(offer: GameOffer, table: TableDraft, seats: number): TableDraft {
  const next = { ...table, seats };
  const rules = { ...presetRules(offer, presetOf(offer, next)), ...ownChanges(offer, table) };
  return { ...next, rules };
}

/** Returns the table with one option changed, and with the options that depend on it. */
export function withOption(table: TableDraft, key: string, value: Rules[string]): TableDraft {
  const rules = { ...table.rules, [key]: value };
  return { ...table, rules: viewOf(table.game).rules?.afterChange?.(rules, key) ?? rules };
}

/** Switches preset. The host's changes stay, except where the two presets differ. */
export function withPreset(offer: GameOffer, table: TableDraft, preset: Preset): TableDraft {
  const plain = presetRules(offer, preset);
  const apart = changesFrom(offer, { ...table, rules: plain }, presetOf(offer, table));
  const asked = apart.map(({ key }) => key).filter((key) => key in (preset.rules ?? {}));
  let next: TableDraft = {
    ...table,
    rules: { ...plain, ...ownChanges(offer, table) },
    chosen: preset.name,
  };
  for (const key of asked) next = withOption(next, key, plain[key] ?? null);
  return next;
}
