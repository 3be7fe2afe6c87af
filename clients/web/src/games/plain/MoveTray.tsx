import type { ComponentChildren } from "preact";
import { useRef } from "preact/hooks";
import type { TableProps } from "../table";
import { type LegalMove, legalMoves } from "./moveFields";
import { Scroller } from "./Scroller";

/**
 * Returns the moves to show, with `onMove` if they can be made now.
 *
 * A prompt is withdrawn while a move is on its way or another's is shown. One with a text box stays
 * in view meanwhile, since a phone's keyboard would close with the box.
 */
export function useOfferedMoves({ state, sending, behind, onMove }: TableProps) {
  const held = useRef<LegalMove[]>([]);
  const moves = onMove ? legalMoves(state) : [];
  if (!onMove || (!moves.length && (sending || behind))) {
    return { moves: onMove ? held.current : [], onMove: undefined };
  }
  held.current = moves.some(({ typed }) => typed.length) ? moves : [];
  const moveAndLetGo: typeof onMove = async (move, onRefusal) => {
    const offered = held.current;
    const made = await onMove(move, onRefusal);
    if (made && held.current === offered) held.current = [];
    return !!made;
  };
  return { moves, onMove: moveAndLetGo };
}

/** Holds the question and the controls that answer it. */
export function MoveTray({ children }: { children: ComponentChildren }) {
  return (
    <section class="move-tray" aria-label="Your move" data-controls tabIndex={-1}>
      <Scroller class="stack">{children}</Scroller>
    </section>
  );
}
