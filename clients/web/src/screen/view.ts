/** What a game gives the shared screen. A folder's `screen.tsx` exports `screens`, by game. */
import type { ComponentType } from "preact";
import type { AnyState, Scene, TableProps } from "../games/table";
import type { State } from "../protocol";

export interface ScreenView<S extends AnyState = State> {
  /** The table as a spectator sees it, in play and at the end. It must fit the space it is given. */
  Table: ComponentType<TableProps<S>>;
  /** What everybody should do now. */
  instruction(scene: Scene<S>): string;
  /** The table tells the last event itself, so the strip beneath it is left out during play. */
  tellsLastEvent?: boolean;
}
