/** What a game gives the shared screen. A folder's `screen.tsx` exports `screens`, by game. */
import type { ComponentChildren, ComponentType } from "preact";
import type { AnyState, Scene, TableProps } from "../games/table";
import type { State } from "../protocol";

/** An event that the whole room should look up for. */
export interface Moment {
  heading: string;
  picture?: ComponentChildren;
  title: string;
  /** At most three. */
  lines: string[];
  look?: "yes" | "no";
}

export interface ScreenView<S extends AnyState = State> {
  /** The table as a spectator sees it, in play and at the end. It must fit the space it is given. */
  Table: ComponentType<TableProps<S>>;
  /** What everybody should do now. */
  instruction(scene: Scene<S>): string;
  /** A second line beneath the instruction. */
  detail?(scene: Scene<S>): string;
  /** The last event, if it is to be shown large in the table's place. */
  moment?(scene: Scene<S>): Moment | undefined;
  /** What to keep in view above the talk. */
  History?: ComponentType<Scene<S>>;
  /** The table tells the last event itself, so the strip beneath it is left out during play. */
  tellsLastEvent?: boolean;
  /** The table makes do with less height, so the strip may grow to hold more of the last event. */
  shrinks?: boolean;
}
