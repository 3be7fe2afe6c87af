/** Takes legal moves apart into fields, so that one of hundreds can be chosen in a few taps. */
import type { State, TypedField } from "../../protocol";
import { capital } from "../../text";
import type { Move } from "../../types";

export interface LegalMove {
  move: Move;
  /** The server's words for it, before names are put in. */
  label: string;
  /** The fields that the player types. */
  typed: TypedField[];
  /** Its other data by field. The items of a list are fields too: "team 1", "team 2". */
  fields: Map<string, unknown>;
  /** The same for the same move in another prompt. */
  key: string;
}

/** Returns the plain values within a move, each under the name of its field. */
export function flatten(value: unknown, name = ""): [string, unknown][] {
  if (value === null) return [];
  if (typeof value !== "object") return [[name, value]];
  return Object.entries(value).flatMap(([key, inner]) =>
    flatten(inner, `${name} ${Array.isArray(value) ? Number(key) + 1 : key}`.trim()),
  );
}

/** Returns the prompt's moves, in its order. */
export const legalMoves = ({ prompt, words }: State) =>
  (prompt?.moves ?? []).map((move, at): LegalMove => {
    const typed = prompt?.typed?.filter((field) => field.move === move.type) ?? [];
    const fields = flatten(move).filter(([name]) => typed.every(({ field }) => field !== name));
    const label = words?.moves[at] ?? "";
    return { move, label, typed, fields: new Map(fields), key: JSON.stringify(fields) };
  });

/** Keeps one of the moves that differ only in their example of typed text. */
export const distinctMoves = (moves: LegalMove[]) => [
  ...new Map(moves.map((one) => [one.key, one])).values(),
];

export const fieldTitle = (field: string) => capital(field.replace(/_/g, " "));

/** Returns a field's values: numbers in order, and anything else as the game listed it. */
function valuesOf(moves: LegalMove[], field: string) {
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

export const agree = (one: LegalMove, other: LegalMove, field: string) =>
  one.fields.get(field) === other.fields.get(field);

/**
 * For each value of a field, returns the move with it that keeps the most of what was chosen.
 * Earlier fields are kept first, so that setting them in order reaches any move.
 */
export function alternatives(moves: LegalMove[], chosen: LegalMove, field: string) {
  const fields = varyingFields(moves);
  const nearest = new Map<unknown, LegalMove>();
  for (const one of moves) {
    const best = nearest.get(one.fields.get(field));
    const deciding = best && fields.find((f) => agree(one, chosen, f) !== agree(best, chosen, f));
    if (!best || (deciding && agree(one, chosen, deciding))) {
      nearest.set(one.fields.get(field), one);
    }
  }
  return valuesOf(moves, field).map((value) => nearest.get(value) as LegalMove);
}

/** Returns labels without the words that they all start or end with: "Bid 3 fives" as "fives". */
export function distinctParts(labels: string[]) {
  let words = labels.map((label) => label.split(" "));
  const allShare = (pick: (own: string[]) => string | undefined) =>
    words.every((own) => own.length > 1) && new Set(words.map(pick)).size === 1;
  while (allShare((own) => own[0])) words = words.map((own) => own.slice(1));
  while (allShare((own) => own[own.length - 1])) words = words.map((own) => own.slice(0, -1));
  return words.map((own) => own.join(" "));
}
