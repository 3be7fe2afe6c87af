import { classes } from "../../text";
import { ShapeIcon } from "./Card";
import type { Deed } from "./deeds";
import { numberOf, shapeOf } from "./pack";

/** It repeats the log, so it is hidden from screen readers. */
export function DeedChip({ deed, fresh }: { deed?: Deed; fresh: boolean }) {
  if (!deed) return null;
  const { at, card, text, suffered } = deed;
  const shape = card && shapeOf(card);
  return (
    <span
      key={`${at}${text}`}
      class={classes("deed", suffered && "suffered", fresh && "fresh")}
      aria-hidden="true"
    >
      {card && shape && shape !== "whot" && (
        <b>
          <ShapeIcon shape={shape} />
          {numberOf(card)}
        </b>
      )}{" "}
      {text}
    </span>
  );
}
