import { useLayoutEffect, useRef } from "preact/hooks";
import { viewOf } from "../games/registry";
import type { Analysis } from "../protocol";
import { type ReplayPosition, stepName } from "../replay/scenes";
import { classes } from "../text";
import { Icon } from "../ui/Icon";
import { type Lane, MEASURES } from "./lanes";

const LAST_STEP = 0.06; // of the game's length, added so that a stepped line's last value shows

export interface ChartProps extends ReplayPosition {
  analysis: Analysis;
  lanes: Lane[];
}

/** Draws a lane in a 100 by 100 box. Suspicion holds between votes, so it is drawn in steps. */
function Plot({ lane, xs, stepped }: { lane: Lane; xs: number[]; stepped: boolean }) {
  const points = lane.values.map((value, at) => {
    const [x, y] = [xs[at]?.toFixed(2), 100 - value];
    if (!at) return `M${x} ${y}`;
    return stepped ? `H${x}V${y}` : `L${x} ${y}`;
  });
  const line = `${points.join("")}H100`;
  return (
    <svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">
      <path class="area" d={`${line}V100H${xs[0]}z`} />
      <path class="guide" d={`M0 ${100 - lane.guide}H100`} />
      <path class="line" d={line} />
    </svg>
  );
}

const tagOf = ({ tag }: Lane) => tag && <span class={`tag ${tag}`}>{tag}</span>;

/** Keeps the chart under the finger when the table above it changes height. */
function useHeldInPlace() {
  const held = useRef<{ element: Element; top: number } | null>(null);
  useLayoutEffect(() => {
    if (held.current)
      scrollBy(0, held.current.element.getBoundingClientRect().top - held.current.top);
    held.current = null;
  });
  return (element: Element) => {
    held.current = { element, top: element.getBoundingClientRect().top };
  };
}

/** A lane for each seat, because ten lines on one plot cannot be told apart on a phone. */
export function LaneChart({ analysis, replay, lanes, moves, onSeek }: ChartProps) {
  const { at, measure } = analysis;
  const stepped = measure === "suspicion";
  const end = replay.steps.length - 1;
  const span = Math.max(1, end) * (stepped ? 1 + LAST_STEP : 1);
  const hold = useHeldInPlace();
  const across = (move: number) => (100 * move) / span;
  const place = (move: number) => ({ left: `${across(move)}%` });
  const point = Math.max(0, at.filter((move) => move <= moves).length - 1);
  const turning = at[analysis.turning_point ?? -1];
  const milestones = viewOf(replay.game).replay?.milestones;
  const marks = replay.steps.flatMap(({ events }, move) =>
    events.flatMap((event) => {
      const won = milestones?.succeeded(event);
      return won === undefined ? [] : { move, won };
    }),
  );
  function seek(event: MouseEvent) {
    const plot = event.currentTarget as Element;
    const box = plot.getBoundingClientRect();
    hold(plot);
    const aim = (span * (event.clientX - box.left)) / box.width;
    onSeek(at.reduce((best, move) => (Math.abs(move - aim) < Math.abs(best - aim) ? move : best)));
  }
  const { title, unit, guide } = MEASURES[measure];
  const nameOf = (move: number) => stepName(replay, move).toLowerCase();
  const now = lanes.map(({ name, values }) => `${name} ${values[point]}%`).join(", ");
  return (
    <>
      <div
        class="lanes"
        style={{ "--seats": lanes.length }}
        role="img"
        aria-label={`${title} at ${nameOf(moves)}: ${now}`}
      >
        {lanes.map((lane) => (
          <div key={lane.seat} class={classes("lane", lane.tag)}>
            <div>
              <strong class="name">{lane.name}</strong>
              {unit && tagOf(lane)}
              <p>
                <b>{lane.values[point]}%</b>
                {!unit && tagOf(lane)}
              </p>
              {unit && <small>{unit}</small>}
            </div>
            <Plot lane={lane} xs={at.map(across)} stepped={stepped} />
          </div>
        ))}
        {/* biome-ignore lint/a11y: the replay's slider does the same from a keyboard */}
        <div
          class="scrub"
          onClick={seek}
          onMouseMove={(event) => event.buttons === 1 && seek(event)}
        >
          {turning !== undefined && <i class="turning" style={place(turning)} />}
          <i class="cursor" style={place(moves)} />
          {marks.map(({ move, won }) => (
            <span
              key={move}
              class={won ? "tick verdict yes" : "tick verdict no"}
              style={place(move)}
            >
              <Icon name={won ? "check" : "cross"} />
            </span>
          ))}
          <p class="axis">
            <span>start</span>
            {!marks.length && <span>{nameOf(end)}</span>}
          </p>
        </div>
      </div>
      <small class="legend wrap">
        <span>Each lane is 0 to 100%.</span>
        <span>
          <i class="key-guide" /> {guide(lanes)}
        </span>
        {turning !== undefined && (
          <span>
            <i class="key-turning" /> turning point
          </span>
        )}
        {marks.length > 0 && (
          <span>
            <Icon name="check" />
            <Icon name="cross" /> {milestones?.name}
          </span>
        )}
        <span>Tap the chart to move the replay.</span>
      </small>
    </>
  );
}
