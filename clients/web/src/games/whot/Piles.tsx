import type { WhotState, WhotTable } from "../../protocol";
import { counted, last } from "../../text";
import { singleTap } from "../../ui/doubleTap";
import type { TableProps } from "../table";
import { Card, CardBack, ShapeIcon } from "./Card";
import { cardName, WHOT } from "./pack";
import { refuse } from "./refusals";

const PILE_SHOWN = 3;
const LOW_MARKET = 5;

/** The top few cards of the pile, each with its place in the history. */
function pileOf(history: WhotState["events"]) {
  let pile: { card: string; at: number }[] = [];
  history.forEach((event, at) => {
    if (event.type === "dealt") pile = [{ card: event.top, at }];
    if (event.type === "played") pile.push({ card: event.card, at });
    if (event.type === "reshuffled") pile = pile.slice(-1);
  });
  return pile.slice(-PILE_SHOWN);
}

function CardToPlay({ table }: { table: WhotTable }) {
  if (table.owed) {
    return (
      <p class="to-follow urgent" key={table.owed}>
        Pick <b>{table.owed}</b>
      </p>
    );
  }
  if (table.decking) return <p class="to-follow">Another {table.decking}?</p>;
  const requested = table.top === WHOT;
  return (
    <p class={requested ? "to-follow urgent" : "to-follow"}>
      {requested ? "I need" : "Follow"}{" "}
      <span>
        <ShapeIcon shape={table.shape} /> {table.shape}
      </span>
    </p>
  );
}

/** The market, the call card, and what the next player must do about it. */
export function Piles(props: TableProps<WhotState>) {
  const { state, history, onMove } = props;
  const { table } = state;
  const mayDraw = !!onMove && !!state.prompt?.moves.some((move) => move.type === "draw");
  const ended = last(history)?.type === "deal_ended";
  const after = table.reshuffles_left === 0 ? "then tender" : "then a reshuffle";
  return (
    <div class="centre">
      <div class="pile-slot stack">
        <button
          type="button"
          class="market"
          aria-disabled={!mayDraw}
          onClick={singleTap(() => (mayDraw ? onMove({ type: "draw" }) : refuse(props)))}
        >
          <CardBack />
          <span class="sr-only">Market: {counted(table.market, "card")}</span>
        </button>
        <p>
          Market <b>{table.market}</b>
          {table.market <= LOW_MARKET && <small>{after}</small>}
        </p>
      </div>
      <div class="pile-slot stack">
        <div class="pile" role="img" aria-label={`Call card: ${cardName(table.top)}`}>
          {pileOf(history).map(({ card, at }) => (
            <div key={at} style={{ "--tilt": ((at * 5) % 7) - 3 }} aria-hidden="true">
              <Card card={card} />
            </div>
          ))}
        </div>
        <p>Call card</p>
      </div>
      {ended ? (
        <p class="to-follow urgent">{table.hands.includes(0) ? "Check up!" : "Tender!"}</p>
      ) : (
        <CardToPlay table={table} />
      )}
    </div>
  );
}
