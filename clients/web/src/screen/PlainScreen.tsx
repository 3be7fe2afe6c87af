/** The shared screen's table for any game: its layout, or else its seats and its words. */
import { awaitedNames, awaitedSeats, type Scene, type TableProps, withNames } from "../games/table";
import { range } from "../text";
import { usePages } from "./fitting";
import { LayoutScreen } from "./LayoutScreen";
import { Seat } from "./Seat";
import type { ScreenView } from "./view";

const MOST_IN_A_ROW = 6;

function PlainTable(scene: TableProps) {
  const { state, players, words } = scene;
  const awaited = state.result ? [] : awaitedSeats(state);
  const lines = usePages(words.table.length);
  const crowded = players.length > MOST_IN_A_ROW;
  return (
    <div class="tv-plain">
      <ul class={crowded ? "tv-chips" : "tv-row"} aria-label="Players">
        {range(players.length).map((seat) => (
          <Seat key={seat} scene={scene} seat={seat} awaited={awaited.includes(seat)} />
        ))}
      </ul>
      <ul class="tv-words" aria-label="Table" ref={lines}>
        {words.table.map((line, at) => (
          <li key={at}>{line}</li>
        ))}
      </ul>
    </div>
  );
}

const phaseCall = ({ words, players }: Scene) =>
  withNames(words.phase_call ?? "", players).replace(/\.$/, "");

function whoMoves({ state, players }: Scene) {
  const awaited = awaitedSeats(state);
  return awaited.length ? `${awaitedNames(players, awaited)} to move` : "";
}

const whereToLook = ({ behind }: Scene) => (behind ? "Watch the table" : "Look at your phones");

export const plainScreen: ScreenView = {
  Table: (scene) =>
    scene.words.layout ? (
      <LayoutScreen {...scene} layout={scene.words.layout} />
    ) : (
      <PlainTable {...scene} />
    ),
  shrinks: true,

  instruction: (scene) => phaseCall(scene) || whoMoves(scene) || whereToLook(scene),

  detail: (scene) => phaseCall(scene) && whoMoves(scene),
};
