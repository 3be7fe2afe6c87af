import { asDrawn, isEarlier, type LayoutProps } from "../games/layout/drawn";
import { Middle, Revealed } from "../games/layout/Rows";
import { SeatPlate } from "../games/layout/SeatPlate";
import { useSizeThatFits } from "../games/layout/useSizeThatFits";
import { gameLog } from "../games/table";
import { classes, last, range } from "../text";
import "./layout.css";

const MOST_IN_A_ROW = 6;

// The pieces shrink first, then a grid's word cards flatten, and then each seat goes on one line.
// Text shrinks only where some of the table would otherwise be cut off.
const SIZES = [
  ...[1.8, 1.5, 1.25, 1.1, 1, 0.85, 0.7].map((scale) => `--scale: ${scale}`),
  "--scale: 0.7; --least-tile: 1.3em; --tile-gap: 0.15em",
  ...[1, 0.9, 0.8, 0.7, 0.6, 0.5, 0.4, 0.3, 0.2].map(
    (em) => `--scale: ${0.7 * em}; --snug: auto; --avatars: none; font-size: ${em}em`,
  ),
];

/** A table as its game describes it to a spectator, as large as will fit. */
export function LayoutScreen(given: LayoutProps) {
  const layout = asDrawn(given.layout, given);
  const { seats, reveal } = layout;
  const box = useSizeThatFits(SIZES);
  const inCaption = !given.state.outcome && last(gameLog(given.words))?.at === reveal?.at;
  const across = Math.ceil(seats.length / Math.ceil(seats.length / MOST_IN_A_ROW));
  return (
    <div class="layout tv-layout" ref={box}>
      <ul
        class={classes("plates", across === MOST_IN_A_ROW && "narrow")}
        aria-label="Players"
        style={{ "--seats-across": across }}
      >
        {range(seats.length).map((seat) => (
          <SeatPlate key={seat} {...given} layout={layout} seat={seat} />
        ))}
      </ul>
      <div class="tv-between-seats">
        <Middle layout={layout} />
        {reveal && (
          <Revealed
            reveal={inCaption ? { ...reveal, text: "" } : reveal}
            earlier={isEarlier(reveal, given)}
          />
        )}
      </div>
    </div>
  );
}
