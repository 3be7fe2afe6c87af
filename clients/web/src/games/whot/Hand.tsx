import { useState } from "preact/hooks";
import type { WhotState } from "../../protocol";
import { capital, classes, counted } from "../../text";
import { Button } from "../../ui/Button";
import { Dialog } from "../../ui/Dialog";
import { singleTap } from "../../ui/taps";
import type { TableProps } from "../table";
import { Card, ShapeIcon } from "./Card";
import { arranged, SHAPES, type Shape, shapeOf, WHOT } from "./pack";

function ShapePicker(props: { hand: string[]; onPick(shape: Shape): void; onClose(): void }) {
  return (
    <Dialog title="I need…" onClose={props.onClose}>
      <div class="shapes">
        {SHAPES.map((shape) => (
          <button key={shape} type="button" onClick={singleTap(() => props.onPick(shape))}>
            <ShapeIcon shape={shape} />
            <strong>{capital(shape)}</strong>{" "}
            <small>{props.hand.filter((card) => shapeOf(card) === shape).length} held</small>
          </button>
        ))}
      </div>
    </Dialog>
  );
}

export function Hand({ state, hand, onMove }: TableProps<WhotState> & { hand: string[] }) {
  const { prompt, table, seat } = state;
  // Each holds a prompt's id, so that it lapses with the turn.
  const [askingAt, setAskingAt] = useState<number | null>(null);
  const [calledAt, setCalledAt] = useState<number | null>(null);
  const turn = onMove && prompt ? prompt.id : undefined;
  const plays =
    turn === undefined ? [] : (prompt?.moves ?? []).filter((move) => move.type === "play");
  const called = calledAt === turn;

  function play(card: string, request?: Shape) {
    const move = plays.find(
      (m) => m.card === card && m.request === request && !!m.announce === called,
    );
    if (move) onMove?.(move);
  }

  if (seat !== null && table.out.includes(seat)) {
    return <p class="note">You are knocked out. Stay and see who is left standing.</p>;
  }
  return (
    <section class="mine" aria-label="Your hand" data-controls tabIndex={-1}>
      <div class="row">
        <p class="grow">
          {hand.length === 1 ? <strong>Last card!</strong> : counted(hand.length, "card")}
        </p>
        {plays.some((move) => move.announce) && (
          <Button
            look={called ? "gold" : undefined}
            icon={called ? "check" : undefined}
            pressed={called}
            onClick={() => setCalledAt(called ? null : (turn ?? null))}
          >
            Call last card
          </Button>
        )}
        <Button
          look={turn !== undefined && !plays.length ? "gold" : undefined}
          disabled={turn === undefined}
          onClick={() => onMove?.({ type: "draw" })}
        >
          {turn !== undefined && table.owed ? `Pick ${table.owed}` : "Go to market"}
        </Button>
      </div>
      <div
        class={classes("hand", turn !== undefined && "to-play")}
        style={{ "--gaps": Math.max(1, hand.length - 1) }}
        data-seat={seat}
      >
        {arranged(hand).map(({ card, key }) => (
          <button
            key={key}
            type="button"
            disabled={!plays.some((move) => move.card === card)}
            onClick={singleTap(() => (card === WHOT ? setAskingAt(turn ?? null) : play(card)))}
          >
            <Card card={card} />
          </button>
        ))}
      </div>
      {askingAt === turn && (
        <ShapePicker
          hand={hand}
          onPick={(shape) => play(WHOT, shape)}
          onClose={() => setAskingAt(null)}
        />
      )}
    </section>
  );
}
