import { plainScreen } from "./PlainScreen";
import type { ScreenView } from "./view";

const folders = import.meta.glob<Record<string, ScreenView>>("../games/*/screen.tsx", {
  eager: true,
  import: "screens",
});
const screens = new Map(Object.values(folders).flatMap((folder) => Object.entries(folder)));

/** A game's own table for the shared screen, or else the plain one. */
export const screenOf = (game: string) => screens.get(game) ?? plainScreen;
