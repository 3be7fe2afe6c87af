import { last } from "../../text";
import { Panel } from "../../ui/Panel";
import { eventsOf, nameAt, type Scene } from "../table";
import { choicesIn, type DuelState, ORACLE, winnerOf } from "./rounds";

const [LEFT, RIGHT, TOP, BOTTOM] = [34, 316, 8, 104];
const SHORTEST_AXIS = 10;

const percent = (rate: number) => `${Math.round(rate * 100)}%`;
const y = (rate: number) => BOTTOM - rate * (BOTTOM - TOP);

/** The share of rounds so far in which the other side saw a player's choice coming. */
export function PredictionChart({ state, history, players }: Scene<DuelState>) {
  const subject = state.game === "oracle" ? 1 - ORACLE : (state.seat ?? 0);
  const chance = 1 / choicesIn(state.game).length;
  let hits = 0;
  const rates = eventsOf(history, "round").map(({ choices }, round) => {
    if (winnerOf(choices) === 1 - subject) hits++;
    return hits / (round + 1);
  });
  const x = (round: number) =>
    LEFT + (round / (Math.max(rates.length, SHORTEST_AXIS) - 1)) * (RIGHT - LEFT);
  const line = rates.map((rate, round) => `${x(round).toFixed(1)},${y(rate).toFixed(1)}`).join(" ");
  const now = last(rates);
  const who = subject === state.seat ? "you were" : `${nameAt(players, subject)} was`;
  const summary = `Predicted in ${hits} of ${rates.length} rounds. Pure chance is ${percent(chance)}.`;
  return (
    <Panel
      title={`How often ${who} predicted`}
      class="chart"
      action={<b>{now === undefined ? "–" : percent(now)}</b>}
    >
      <svg viewBox="0 0 322 112" role="img" aria-label={summary}>
        {[0, chance, 1].map((rate) => (
          <g key={rate} class={rate === chance ? "chance" : "edge"}>
            <path d={`M${LEFT} ${y(rate)}H${RIGHT}`} />
            <text x={LEFT - 5} y={y(rate) + 3}>
              {percent(rate)}
            </text>
          </g>
        ))}
        {now !== undefined && (
          <>
            <polygon points={`${LEFT},${BOTTOM} ${line} ${x(rates.length - 1)},${BOTTOM}`} />
            <polyline points={line} />
            <circle cx={x(rates.length - 1)} cy={y(now)} r="3.5" />
          </>
        )}
      </svg>
      <small>{summary}</small>
    </Panel>
  );
}
