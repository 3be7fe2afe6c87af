import { useLayoutEffect, useRef } from "preact/hooks";
import { capital, classes } from "../../text";
import { Presence } from "../../ui/Avatar";
import { nameAt, seatsFrom, type TableProps } from "../table";
import { Chart } from "./Chart";
import { type Choice, choicesIn, type DuelState, ORACLE, winnerOf } from "./rounds";
import { Sign } from "./Sign";

const MOST_QUEUED = 5;
const ARROWS: Partial<Record<Choice, string>> = { left: "←", right: "→" };

/** Against a bot, taps made while the last is on its way are kept, so a slow link drops none. */
function useThrow({ state: { prompt, seat }, players, onMove }: TableProps<DuelState>) {
  const queue = useRef<Choice[]>([]);
  const usedPrompt = useRef<typeof prompt>(null);
  const flush = () => {
    if (!prompt || usedPrompt.current === prompt) return;
    const choice = queue.current.shift();
    if (!choice) return;
    usedPrompt.current = prompt;
    onMove?.({ type: "throw", choice });
  };
  useLayoutEffect(() => {
    if (!prompt) usedPrompt.current = null; // a refused throw gets its prompt back
    if (!onMove) queue.current = [];
    flush();
  });
  if (!onMove || seat === null || !(prompt || players[1 - seat]?.bot)) return;
  return (choice: Choice) => {
    if (queue.current.length < MOST_QUEUED) queue.current.push(choice);
    flush();
  };
}

function Throws(props: TableProps<DuelState>) {
  const choices = choicesIn(props.state.game);
  const choose = useThrow(props);
  useLayoutEffect(() => {
    const onKey = (event: KeyboardEvent) => {
      const typing = (event.target as Element).closest("input, select, dialog");
      if (typing || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
      const key = event.key.toLowerCase();
      const choice = choices.find((one) => key === one[0] || key === `arrow${one}`);
      if (choice) choose?.(choice);
    };
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  });
  return (
    <div class="throws" data-controls tabIndex={-1}>
      {choices.map((choice) => (
        <button
          key={choice}
          type="button"
          disabled={!choose}
          aria-label={capital(choice)}
          aria-keyshortcuts={choice[0]}
          data-key={ARROWS[choice] ?? choice[0]}
          onClick={() => choose?.(choice)}
        >
          <Sign choice={choice} />
          {capital(choice)}
        </button>
      ))}
    </div>
  );
}

function roundVerdict({ state: { table, seat }, players }: TableProps<DuelState>) {
  if (!table.last) return "Both choose at once.";
  const winner = winnerOf(table.last);
  if (winner === null) return "A draw.";
  return winner === seat ? "You take the round." : `${nameAt(players, winner)} takes the round.`;
}

export function DuelTable(props: TableProps<DuelState>) {
  const { state, players, rules } = props;
  const { table } = state;
  const rounds = Number(rules.rounds);
  const winner = table.last && winnerOf(table.last);
  return (
    <div class="duel">
      <section class={`arena art-${state.game}`} aria-label="Score">
        <p class="round">
          Round {Math.min(table.round + 1, rounds)} of {rounds}
        </p>
        {seatsFrom(state.seat ?? 0, 2).map((seat) => (
          <div key={seat} class="duellist">
            <span class="name">{nameAt(players, seat)}</span>
            {state.game === "oracle" && (
              <small>{seat === ORACLE ? "scores on a match" : "scores on a miss"}</small>
            )}
            <Presence player={players[seat] ?? { name: "" }} />
            <b>{table.scores[seat]}</b>
            <div key={table.round} class={classes("thrown", winner === seat && "won")}>
              {table.last?.[seat] ? <Sign choice={table.last[seat]} /> : "?"}
              <span class="unseen">{table.last?.[seat]}</span>
            </div>
          </div>
        ))}
        <p class="round" aria-live="polite">
          {roundVerdict(props)}
        </p>
      </section>
      {state.seat !== null && !state.result && <Throws {...props} />}
      <Chart {...props} />
    </div>
  );
}
