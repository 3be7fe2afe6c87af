import { flatten } from "../games/plain/moveFields";
import { viewOf } from "../games/registry";
import type { Advice } from "../protocol";
import { type ReplayPosition, stepName } from "../replay/scenes";
import type { Move } from "../types";
import { Panel } from "../ui/Panel";

const inWords = (game: string, move: Move) =>
  viewOf(game).replay?.advice?.label(move) ?? [...new Map(flatten(move)).values()].join(" ");

function Option({ game, label, move }: { game: string; label: string; move: Move }) {
  const Picture = viewOf(game).replay?.advice?.Picture;
  return (
    <span class="option">
      <span aria-hidden="true">{Picture && <Picture move={move} />}</span>
      <span>
        <small>{label}</small> {inWords(game, move)}
      </span>
    </span>
  );
}

/** Shows one piece of advice beside the position that it is about. */
export function AdviceNote({ game, advice }: { game: string; advice: Advice }) {
  const { played, better } = advice;
  return (
    <p class="note">
      Played next: {inWords(game, played)}. Better: <b>{inWords(game, better)}</b>.
    </p>
  );
}

interface Props extends ReplayPosition {
  advice: Advice[];
  onAdvice(advice: Advice): void;
}

/** No move shows its cost, which holds only for a player who goes on as the bot would. */
export function CostlyMoves({ advice, replay, moves, onAdvice }: Props) {
  const { game, names } = replay;
  return (
    <Panel title="Costliest moves">
      <small>
        The moves that threw away the most chance of winning, worst first, judged only on what the
        player could see. Tap one to sit in their place just before it.
      </small>
      <div class="columns costly">
        {names.map((name, seat) => {
          const own = advice.filter((one) => one.seat === seat);
          return (
            <div key={seat} class="stack">
              <h3 class="name">{name}</h3>
              {!own.length && <small>No clear mistakes.</small>}
              {own.map((one) => (
                <button
                  key={one.index}
                  type="button"
                  aria-current={one.index === moves}
                  onClick={() => onAdvice(one)}
                >
                  <b class="row">{stepName(replay, one.index + 1)}</b>
                  <Option game={game} label="Played" move={one.played} />
                  <Option game={game} label="Better" move={one.better} />
                </button>
              ))}
            </div>
          );
        })}
      </div>
    </Panel>
  );
}
