/** Takes legal moves apart into fields, so that one of hundreds can be chosen in a few taps. */
import { capital } from "../../text";
import type { Move } from "../../types";

export interface LegalMove {
  move: Move;
  /** The server's words for it, before names are put in. */
  label: string;
  /** Its data by field. The items of a list are fields too: "team 1", "team 2". */
  fields: Map<string, unknown>;
}

function flatten(value: unknown, name: string): [string, unknown][] {
  if (value === null) return [];
  if (typeof value !== "object") return [[name, value]];
  return Object.entries(value).flatMap(([key, inner]) =>
    flatten(inner, `${name} ${Array.isArray(value) ? Number(key) + 1 : key}`.trim()),
  );
}

export const fieldsOf = (move: Move) => new Map(flatten(move, ""));

export const fieldTitle = (field: string) => capital(field.replace(/_/g, " "));

/** Returns a field's values: numbers in order, and anything else as the game listed it. */
export function valuesOf(moves: LegalMove[], field: string) {
  const values = [...new Set(moves.map(({ fields }) => fields.get(field)))];
  return values.every((value) => typeof value === "number") ? values.sort((a, b) => a - b) : values;
}

/** The fields in which these moves differ. */
export const varyingFields = (moves: LegalMove[]) =>
  [...new Set(moves.flatMap(({ fields }) => [...fields.keys()]))].filter(
    (field) => valuesOf(moves, field).length > 1,
  );

/** A field holds a seat if each move's words name the player in that seat. */
export const holdsSeat = (moves: LegalMove[], field: string) =>
  moves.every(
    ({ fields, label }) => !fields.has(field) || label.includes(`{${fields.get(field)}}`),
  );

/** The moves that have the same values as `chosen` in these fields. */
export const agreeing = (moves: LegalMove[], chosen: LegalMove, fields: string[]) =>
  moves.filter((one) =>
    fields.every((field) => one.fields.get(field) === chosen.fields.get(field)),
  );

/** The move that keeps the most of what was chosen. */
export function closest(moves: LegalMove[], chosen: LegalMove) {
  const kept = ({ fields }: LegalMove) =>
    [...fields].filter(([field, value]) => chosen.fields.get(field) === value).length;
  return moves.reduce((best, one) => (kept(one) > kept(best) ? one : best));
}
