/** The interface of a game's screens. Only `Table`, `Art` and `status` are required. */
import type { ComponentType } from "preact";
import type { Stream } from "../fair/stream";
import type { State } from "../protocol";
import type { Move, Rules } from "../types";
import type { AnyState, Scene, TableProps } from "./table";

export interface GameView<S extends AnyState = State> {
  Table: ComponentType<TableProps<S>>;
  /** The picture on the game's tile. The class `art-` and the game's name sets its background. */
  Art: ComponentType<{ title: string }>;
  /** What the table is waiting for. */
  status(scene: Scene<S>): string;
  /** Whether to say "Your turn". The default is whether this seat has a prompt. */
  isMyTurn?(state: S): boolean;
  /** The seats that have not been knocked out. The default is all of them. */
  seatsInPlay?(state: S): number[];
  /** Who won, if that is better not said by naming the winners. */
  headline?(scene: Scene<S>): string;
  /** What the result shows beneath the server's words. */
  Ending?: ComponentType<Scene<S>>;
  /**
   * The state after one of a move's several events; `end` is the state after them all.
   * Without it, the table stays as it was until the last of them.
   */
  afterEvent?(before: S, event: S["events"][number], end: S): S;
  /** The channel that this viewer has besides the public one. */
  sideChannel?(state: S): SideChannel;
  /** What to call the time after so many moves. The talk is headed with it whenever it changes. */
  timeOf?(scene: Scene<S>, moves: number): string;
  /** Its events are shown as they come, with no pause. */
  instant?: boolean;
  /** Nothing is left to chance, so there is no deal to verify. */
  noDeal?: boolean;
  /** No built-in bot analyses it, so none is promised, and its lack needs no explaining. */
  noAnalysis?: boolean;
  opening?: OpeningCheck<S>;
  rules?: RulesExtras;
  replay?: ReplayExtras<S>;
}

/**
 * A second channel, offered alike to those who have it and those who do not, so that a glance at
 * a phone tells nothing. Its lines are out of sight until it is chosen in the chat.
 */
interface SideChannel {
  channel: string;
  label: string;
  /** Who hears it. */
  about: string;
  /** Where its lines are while they are out of sight. */
  where: string;
  /** Lines go here just now unless another channel is chosen, as whispers do by night. */
  usual?: boolean;
  /** A choice of channel lapses when this changes. */
  period?: string;
  /** There is nothing to hide: this viewer speaks nowhere else, and its lines are always in view. */
  open?: boolean;
}

/** The opening as one seat sees it, worked out in two ways. In a fair deal they are equal. */
export interface OpeningCheck<S> {
  /** Undefined where the page could not deal this table. */
  shown(state: S): string | undefined;
  dealt(stream: Stream, table: { seats: number; rules: Rules; seat: number | null }): string;
}

export type Fact = [label: string, value: string];

export interface RulesExtras {
  /** The rules as the server will hold them, with its choices filled in. */
  resolve?(rules: Rules): Rules;
  /** The rules once the option `key` has been changed, for options that depend on it. */
  afterChange?(rules: Rules, key: string): Rules;
  /** What to say in the lobby in place of an option's usual line, by its key. */
  facts(rules: Rules, seats: number): Record<string, Fact[] | undefined>;
}

interface ReplayExtras<S extends AnyState> {
  /** The table with every seat's secrets. The default lists their words under it. */
  RevealedTable?: ComponentType<RevealedProps<S>>;
  /** In a game with two sides, whether the seat with these secrets is on the evil one. */
  isEvil?(secrets: NonNullable<S["private"]>): boolean;
  /** The percentage of a blind guess, which the analysis shows in place of an even share. */
  blindGuess?(game: string): number;
  /** Successes and failures to mark under the analysis, and what they are called. */
  milestones?: { name: string; succeeded(event: S["events"][number]): boolean | undefined };
  /** A move in a bot's advice, for which the server has no words. */
  advice?: { label(move: Move): string; Picture: ComponentType<{ move: Move }> };
}

export interface RevealedProps<S extends AnyState = State> extends TableProps<S> {
  /** By seat. */
  privates: NonNullable<S["private"]>[];
}
