import { capital, classes } from "../../text";
import { Presence } from "../../ui/Avatar";
import { isSecondTap } from "../../ui/doubleTap";
import { useKeys } from "../../ui/hooks";
import { SeatName } from "../SeatName";
import { nameAt, seatsFrom, type TableProps } from "../table";
import { ChoiceIcon } from "./ChoiceIcon";
import { PredictionChart } from "./PredictionChart";
import { choicesIn, type DuelChoice, type DuelState, ORACLE, winnerOf } from "./rounds";
import { useThrowQueue } from "./throwQueue";

const ARROWS: Partial<Record<DuelChoice, string>> = { left: "←", right: "→" };

function Throws(props: TableProps<DuelState>) {
  const choices = choicesIn(props.state.game);
  const { choose, queued, refusing } = useThrowQueue(props);
  useKeys((event, target) => {
    if (event.repeat || target.closest("input, select, dialog")) return;
    const key = event.key.toLowerCase();
    const choice = choices.find((one) => key === one[0] || key === `arrow${one}`);
    if (choice) choose(choice);
  });
  return (
    <div class="throws" data-controls tabIndex={-1}>
      {choices.map((choice) => (
        <button
          key={choice}
          type="button"
          aria-disabled={refusing}
          aria-label={capital(choice)}
          aria-keyshortcuts={choice[0]}
          data-key={ARROWS[choice] ?? choice[0]}
          onClick={(event) => choose(choice, isSecondTap(event))}
        >
          <ChoiceIcon choice={choice} />
          {capital(choice)}
        </button>
      ))}
      {queued > 0 && <span class="tag queued">{queued} more on the way</span>}
    </div>
  );
}

function roundVerdict({ state: { table, seat }, players }: TableProps<DuelState>) {
  if (!table.last) return "Both choose at once.";
  const winner = winnerOf(table.last);
  if (winner === null) return "A draw.";
  return winner === seat ? "You take the round." : `${nameAt(players, winner)} takes the round.`;
}

export function DuelBoard(props: TableProps<DuelState>) {
  const { state, players, rules } = props;
  const { table } = state;
  const rounds = Number(rules.rounds);
  const winner = table.last && winnerOf(table.last);
  return (
    <div class="duel stack">
      <section class={`arena art-${state.game}`} aria-label="Score">
        <p class="round">
          Round {Math.min(table.round + 1, rounds)} of {rounds}
        </p>
        {seatsFrom(state.seat ?? 0, 2).map((seat) => (
          <div key={seat} class="duellist">
            <SeatName players={players} seat={seat} />
            {state.game === "oracle" && (
              <small>{seat === ORACLE ? "scores on a match" : "scores on a miss"}</small>
            )}
            <Presence player={players[seat] ?? { name: "" }} />
            <b>{table.scores[seat]}</b>
            <div key={table.round} class={classes("disc thrown", winner === seat && "won")}>
              {table.last?.[seat] ? <ChoiceIcon choice={table.last[seat]} /> : "?"}
              <span class="sr-only">{table.last?.[seat]}</span>
            </div>
          </div>
        ))}
        <p class="round" aria-live="polite">
          {roundVerdict(props)}
        </p>
      </section>
      {state.seat !== null && !state.result && <Throws {...props} />}
      <PredictionChart {...props} />
    </div>
  );
}
