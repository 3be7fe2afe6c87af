import { classes } from "../../text";
import { ShapeIcon } from "./Card";
import type { LastAction } from "./lastActions";
import { numberOf, shapeOf } from "./pack";

/** Shows a seat's last action. It repeats the log, so it is hidden from screen readers. */
export function LastActionChip({ action, fresh }: { action: LastAction; fresh: boolean }) {
  const { at, card, text, suffered } = action;
  const shape = card && shapeOf(card);
  return (
    <span
      key={`${at}${text}`}
      class={classes("last-action", suffered && "suffered", fresh && "fresh")}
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
