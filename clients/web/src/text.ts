export const capital = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);

/** Turns one of the server's messages, which are clauses, into a sentence. */
export const sentence = (text: string) => capital(text) + (/[.!?]$/.test(text) ? "" : ".");

export const counted = (count: number, noun: string) => `${count} ${noun}${count === 1 ? "" : "s"}`;

export const listed = (items: string[]) =>
  items.length < 2 ? items.join("") : `${items.slice(0, -1).join(", ")} and ${last(items)}`;

export const last = <T>(items: readonly T[]): T | undefined => items[items.length - 1];

export const range = (length: number, from = 0) => Array.from({ length }, (_, at) => from + at);

export const classes = (...names: (string | false | null | undefined)[]) =>
  names.filter(Boolean).join(" ");

/** Each distinct item with its count: "A, B × 2". */
export function tallied(items: string[]) {
  const copies = (item: string) => items.filter((other) => other === item).length;
  const entry = (item: string) => (copies(item) > 1 ? `${item} × ${copies(item)}` : item);
  return [...new Set(items)].map(entry).join(", ");
}

const BEYOND_LEFT_TO_RIGHT = /[\u0590-\uffff]/;
const DIRECTION_CONTROLS = /[\u202a-\u202e\u2066-\u2069]/g;

/** Isolates a user's text, so that right-to-left writing does not reorder the words around it. */
export const isolated = (text: string) =>
  BEYOND_LEFT_TO_RIGHT.test(text) ? `\u2068${text.replace(DIRECTION_CONTROLS, "")}\u2069` : text;

// A flag, or a character with its combining marks. Firefox has `Intl.Segmenter` only from 125.
const GRAPHEME = /\p{RI}{2}|\P{Cf}(?:[\u200d\u094d\u09cd]\S|[\p{M}\p{EMod}\u{e0020}-\u{e007f}])*/u;

/** A name's first letter or emoji, whole. */
export const initial = (name: string) => GRAPHEME.exec(name.normalize())?.[0].toUpperCase() ?? "";
