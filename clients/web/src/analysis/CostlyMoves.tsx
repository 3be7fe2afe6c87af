import { Card, CardBack } from "../games/whot/Card";
import { cardName } from "../games/whot/pack";
import type { Advice } from "../protocol";
import { counted } from "../text";
import type { Move } from "../types";
import { Panel } from "../ui/Panel";

function inWords(move: Move) {
  if (move.type !== "play") return "market";
  const parts = [
    cardName(move.card),
    move.request && `need ${move.request}`,
    move.announce && "last card",
  ];
  return parts.filter(Boolean).join(", ");
}

function Option({ label, move }: { label: string; move: Move }) {
  return (
    <span class="option">
      <span aria-hidden="true">
        {move.type === "play" ? <Card card={move.card} /> : <CardBack />}
      </span>
      <span>
        <small>{label}</small> {inWords(move)}
      </span>
    </span>
  );
}

/** The same advice, for beside the table that it is about. */
export function Hint({ advice: { played, better, cost } }: { advice: Advice }) {
  return (
    <p class="note">
      Played next: {inWords(played)}. Better by {counted(cost, "point")}: <b>{inWords(better)}</b>.
    </p>
  );
}

interface Props {
  advice: Advice[];
  names: string[];
  moves: number;
  onPick(advice: Advice): void;
}

export function CostlyMoves({ advice, names, moves, onPick }: Props) {
  return (
    <Panel title="Costliest moves">
      <small>
        Judged only on what the player could see. Tap one to sit in their place just before it.
      </small>
      <div class="columns costly">
        {names.map((name, seat) => {
          const own = advice.filter((one) => one.seat === seat);
          return (
            <div key={seat} class="stack">
              <h3 class="name">{name}</h3>
              {!own.length && <small>No move cost enough to mention.</small>}
              {own.map((one) => (
                <button
                  key={one.index}
                  type="button"
                  aria-current={one.index === moves}
                  onClick={() => onPick(one)}
                >
                  <span class="row">
                    <b class="grow">Move {one.index + 1}</b>{" "}
                    <span class="tag warn">cost {counted(one.cost, "point")}</span>
                  </span>
                  <Option label="Played" move={one.played} />
                  <Option label="Better" move={one.better} />
                </button>
              ))}
            </div>
          );
        })}
      </div>
    </Panel>
  );
}
