/** Finds each game's screens: a folder's `view.tsx` exports `views`, by the game's name. */
import { plainView } from "./plain/plainView";
import type { GameView } from "./view";

const folders = import.meta.glob<Record<string, GameView>>("./*/view.tsx", {
  eager: true,
  import: "views",
});
const views = new Map(Object.values(folders).flatMap((folder) => Object.entries(folder)));

/** A game's own screens, or else the plain board. */
export const viewOf = (game: string) => views.get(game) ?? plainView;
