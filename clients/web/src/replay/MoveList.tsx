import { useState } from "preact/hooks";
import { classes, range } from "../text";
import { Icon } from "../ui/Icon";
import { caption, type ReplayPosition, stepNumber, type Viewer } from "./scenes";

/** Every move in words, numbered from 1. A tap on one goes to it. */
export function MoveList({ replay, moves, viewer, onSeek }: ReplayPosition & { viewer: Viewer }) {
  const [open, setOpen] = useState(false);
  return (
    <details class="fold panel move-list" onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>Every move</summary>
      <ol aria-label="Every move">
        {range(open ? replay.steps.length - 1 : 0, 1).map((move) => (
          <li key={move} aria-current={move === moves}>
            <button
              type="button"
              class={classes("move", replay.steps[move]?.assisted && "assisted")}
              onClick={() => onSeek(move)}
            >
              <b>{stepNumber(replay, move)}</b>{" "}
              {replay.steps[move]?.assisted && <Icon name="clock" />}{" "}
              {caption(replay, move, viewer)}
            </button>
          </li>
        ))}
      </ol>
    </details>
  );
}
