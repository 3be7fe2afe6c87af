import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { WhotState } from "../../protocol";
import { capital, classes, counted } from "../../text";
import { Button } from "../../ui/Button";
import { Dialog } from "../../ui/Dialog";
import { singleTap } from "../../ui/doubleTap";
import { useTimeout } from "../../ui/hooks";
import type { TableProps } from "../table";
import { Card, ShapeIcon } from "./Card";
import { SHAPES, type Shape, shapeOf, sortedHand, WHOT } from "./pack";
import { refuse } from "./refusals";

// Not at once, which would tell the others that the hand has no more of the number.
export const FORCED_PASS_MS = 1000;

interface Props extends TableProps<WhotState> {
  hand: string[];
  children: ComponentChildren;
}

function ShapePicker(props: { hand: string[]; onPick(shape: Shape): void; onClose(): void }) {
  return (
    <Dialog title="I need…" onClose={props.onClose}>
      <div class="shapes wrap">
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

export function Hand(props: Props) {
  const { state, hand, onMove } = props;
  const { table, seat } = state;
  // Each holds a prompt's id, so that it lapses with the turn.
  const [askingAt, setAskingAt] = useState<number | null>(null);
  const [calledAt, setCalledAt] = useState<number | null>(null);
  const prompt = onMove ? state.prompt : null;
  const turn = prompt?.id;
  const plays = prompt?.moves.filter((move) => move.type === "play") ?? [];
  const called = calledAt === turn;

  const mayPlay = (card: string) => plays.some((move) => move.card === card);
  const noPlay = !!prompt && !plays.length;
  // A Whot that ends the deal asks for nothing.
  const checksUp = hand.length === 1 && props.rules.finish_on_special !== "draws";
  const passing = !!prompt && !!table.decking;

  useTimeout(passing && noPlay && (() => onMove?.({ type: "pass" })), FORCED_PASS_MS, turn);

  function tap(card: string) {
    if (!mayPlay(card)) refuse(props, card);
    else if (card !== WHOT) play(card);
    else if (checksUp) play(card, table.shape);
    else setAskingAt(turn ?? null);
  }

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
    <section class="own-hand stack tight" aria-label="Your hand" data-controls tabIndex={-1}>
      <div class="row">
        <p class="grow">
          {hand.length === 1 ? <strong>Last card!</strong> : counted(hand.length, "card")}{" "}
          {props.children}
        </p>
        {plays.some((move) => move.announce) && (
          <Button
            look={called ? "gold" : undefined}
            icon={called ? "check" : undefined}
            pressed={called}
            onClick={() => setCalledAt(called ? null : (turn ?? null))}
          >
            Call {hand.length > 2 && "semi "}last card
          </Button>
        )}
        <Button
          look={noPlay ? "gold" : undefined}
          disabled={!prompt}
          onClick={() => onMove?.({ type: passing ? "pass" : "draw" })}
        >
          {passing ? "Pass" : prompt && table.owed ? `Pick ${table.owed}` : "Go to market"}
        </Button>
      </div>
      <div
        class={classes("hand", prompt && "to-play")}
        style={{ "--gaps": Math.max(1, hand.length - 1) }}
        data-seat={seat}
      >
        {sortedHand(hand).map(({ card, key }) => (
          <button
            key={key}
            type="button"
            aria-disabled={!mayPlay(card)}
            onClick={singleTap(() => tap(card))}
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
