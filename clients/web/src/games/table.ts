/** The props of a game's screens. They read nothing else, so a replay can drive them too. */
import type { BoardClaim, Chat, State, Words } from "../protocol";
import { isolated, listed, range } from "../text";
import type { Rules } from "../types";

export interface Player {
  name: string;
  bot?: boolean;
  away?: boolean;
  standIn?: boolean;
  /** The role that they say they have. */
  claimedRole?: string;
}

/** What the states of all games have in common. */
export interface AnyState {
  table: object;
  private: object | null;
  events: object[];
  prompt: { moves: object[] } | null;
}

export interface Scene<S extends AnyState = State> {
  state: S;
  /** Every event since the deal. */
  history: S["events"];
  /** The server's words with the names put in. Its `events` go with `history`. */
  words: Words;
  players: Player[];
  rules: Rules;
  /** Later events wait to be shown. A tap on the table skips to the next. */
  behind?: boolean;
  /** This seat's move has been sent, and the server has not yet shown that it has it. */
  sending?: boolean;
  replayed?: boolean;
}

/** A line that a seat said in this game, after `at` moves. */
export interface SpokenLine extends Pick<Chat, "text" | "to"> {
  /** Sent with it, or heard in it. */
  claims: BoardClaim["claim"][];
  seat: number;
  at: number;
}

/** Whether its maker has not contradicted a claim on the board. */
export const stands = ({ changed_at }: BoardClaim) => typeof changed_at !== "number";

type MoveOf<S extends AnyState> = NonNullable<S["prompt"]>["moves"][number];

export interface TableProps<S extends AnyState = State> extends Scene<S> {
  /** On every channel that this viewer hears, oldest first. */
  talk?: SpokenLine[];
  board?: BoardClaim[];
  /**
   * Left out when the table is only to be looked at. It tells whether the move was made, and shows
   * the reason for a refusal unless `onRefusal` is there to take it.
   */
  onMove?(move: MoveOf<S>, onRefusal?: (reason: string) => void): Promise<boolean> | undefined;
  /** Shows the game's own reason why a move is not among the prompt's. */
  onIllegalMove?(move: MoveOf<S>): void;
  /** To be called when the player has looked at their role. */
  onRoleSeen?(): void;
  /** To be called when a seat is touched, if there is anything to say about it. */
  onSeat?(seat: number): void;
}

export const nameAt = (players: Player[], seat: number | null | undefined) =>
  isolated(players[seat ?? -1]?.name ?? "Someone");

export const namesOf = (players: Player[], seats: number[]) =>
  listed(seats.map((seat) => nameAt(players, seat)));

/** Puts names into the server's words, where `{3}` stands for the name of seat 3. */
export const withNames = (text: string, players: Player[]) =>
  text.replace(/\{(\d+)\}/g, (mark, seat) => isolated(players[Number(seat)]?.name ?? mark));

export function wordsWithNames(words: Words, players: Player[]): Words {
  const named = (text: string) => withNames(text, players);
  return {
    ...words,
    assisted: words.assisted.map((assist) => ({ ...assist, text: named(assist.text) })),
    table: words.table.map(named),
    private: words.private.map(named),
    events: words.events.map(named),
    moves: words.moves.map(named),
    ending: words.ending && named(words.ending),
  };
}

/** The game so far in sentences, with a line before each move that a clock or stand-in made. */
export function gameLog({ events, assisted }: Words) {
  const lines = [
    ...assisted.map(({ at, text }) => ({ at, text, assisted: true })),
    ...events.map((text, at) => ({ at, text, assisted: false })),
  ];
  return lines.filter(({ text }) => text).sort((a, b) => a.at - b.at);
}

/** The seats that have to move, if the game tells by its layout, or by a `waiting` or a `turn`. */
export function awaitedSeats({ table, words }: State): number[] {
  if (words?.layout)
    return words.layout.seats.flatMap(({ awaited }, seat) => (awaited ? seat : []));
  const { waiting, turn } = table;
  if (Array.isArray(waiting) && waiting.every(Number.isInteger)) return waiting;
  return typeof turn === "number" && Number.isInteger(turn) ? [turn] : [];
}

const MOST_NAMED = 3;

export function awaitedNames(players: Player[], seats: number[]) {
  if (seats.length > MOST_NAMED) return `${seats.length} players`;
  return namesOf(players, seats) || "the next move";
}

/** Every seat in turn order, from this one. */
export const seatsFrom = (first: number, count: number) =>
  range(count, first).map((seat) => seat % count);

export const eventsOf = <E extends { type: string }, T extends E["type"]>(history: E[], type: T) =>
  history.filter((event): event is Extract<E, { type: T }> => event.type === type);
