/** What a game's screens are given. They read nothing else, so a replay can drive them too. */
import type { ComponentType } from "preact";
import { range } from "../text";
import type { Move, Rules, State } from "../types";

export interface Player {
  name: string;
  bot?: boolean;
  away?: boolean;
  standIn?: boolean;
}

export interface Scene<S extends State = State> {
  state: S;
  /** Every event since the deal. */
  history: S["events"];
  players: Player[];
  rules: Rules;
}

export interface TableProps<S extends State = State> extends Scene<S> {
  /** Left out when the table is only to be looked at. */
  onMove?(move: Move): void;
}

export interface GameView<S extends State = State> {
  Table: ComponentType<TableProps<S>>;
  /** What the table is waiting for. */
  status(scene: Scene<S>): string;
  /** Whether this seat is called on. The default is whether it has a prompt. */
  calledOn?(state: S): boolean;
  /** Why a finished game ended as it did. */
  ending(scene: Scene<S>): string;
  /** The history in sentences. */
  story(scene: Scene<S>): string[];
}

export const nameAt = (players: Player[], seat: number | null | undefined) =>
  players[seat ?? -1]?.name ?? "Someone";

/** Every seat in turn order, from this one. */
export const seatsFrom = (first: number, count: number) =>
  range(count, first).map((seat) => seat % count);

export const eventsOf = <E extends { type: string }, T extends E["type"]>(history: E[], type: T) =>
  history.filter((event): event is Extract<E, { type: T }> => event.type === type);
