/** Narrows the legal moves down to one, as the player taps pieces and seats. */
import { useState } from "preact/hooks";
import type { ShownLayout } from "../../protocol";
import { capital } from "../../text";
import type { Move } from "../../types";
import { singleTap } from "../../ui/doubleTap";
import type { LegalMove } from "../plain/moveFields";
import { type Player, withNames } from "../table";

/** A piece or a seat, with the indexes of its moves. */
export interface Target {
  moves?: number[];
}

/** The attributes of the button that a target becomes. */
export interface Tappable {
  "aria-pressed"?: boolean;
  /** A tap on it leads on towards a move. */
  "data-next": boolean;
  title?: string;
  onClick(event: MouseEvent): void;
}

/** Returns how a target can be tapped, if it can. */
export type Tapping = (target: Target) => Tappable | undefined;

const targetsOf = ({ seats, rows, hand }: ShownLayout): Target[] => [
  ...seats,
  ...[...seats, ...rows, ...hand].flatMap(({ pieces }) => pieces),
];

interface Options {
  layout: ShownLayout;
  moves: LegalMove[];
  players: Player[];
  /** The choice starts afresh with each prompt. */
  prompt?: number;
  onMove?(move: Move): unknown;
}

export function useChoosing({ layout, moves, players, prompt, onMove }: Options) {
  const targets = targetsOf(layout);
  const placeOf = new Map(targets.map((target, place) => [target, place]));
  // Another's move may shift the pieces, and then the places chosen would mean other ones.
  const context = JSON.stringify(targets.map((target) => target.moves));
  const [choice, setChoice] = useState({ prompt, context, places: [] as number[] });
  const current = choice.context === context && (prompt ?? choice.prompt) === choice.prompt;
  const chosen = current && moves.length ? choice.places : [];
  const choose = (places: number[]) => setChoice({ prompt, context, places });

  const ofChosen = chosen.map((place) => new Set(targets[place]?.moves));
  const left = new Set([...moves.keys()].filter((at) => ofChosen.every((own) => own.has(at))));
  const leftOn = (target: Target) => target.moves?.filter((at) => left.has(at)) ?? [];
  // The twin of a chosen card has all the same moves, and a tap on it would settle nothing.
  const narrows = (target: Target) =>
    leftOn(target).length > 0 && (!chosen.length || leftOn(target).length < left.size);
  const next = new Set(targets.filter(narrows));
  const reachable = new Set([...next].flatMap(leftOn));

  const tapping: Tapping = (target) => {
    const place = placeOf.get(target);
    if (!onMove || place === undefined || !target.moves?.length) return undefined;
    const [first = -1, ...more] = next.has(target) ? leftOn(target) : [];
    const only = more.length ? undefined : moves[first];
    const made = only && !only.typed.length ? only : undefined;
    const tap = () => {
      if (made) {
        choose([]);
        onMove(made.move);
      } else if (chosen.includes(place)) choose(chosen.filter((other) => other !== place));
      // A change of mind starts again from this target, and never makes a move by itself.
      else choose(next.has(target) ? [...chosen, place] : [place]);
    };
    return {
      "aria-pressed": made ? undefined : chosen.includes(place),
      "data-next": next.has(target),
      title: made && capital(withNames(made.label, players)),
      onClick: singleTap(tap),
    };
  };

  return {
    tapping,
    /** The moves left that no further tap leads to. */
    unattached: moves.filter((_, at) => left.has(at) && !reachable.has(at)),
    /** What can be tapped next, once something is chosen. */
    next: chosen.length ? [...next] : undefined,
    /** It changes with each prompt, and with each tap towards a move. */
    step: [prompt, moves.length, ...chosen].join(),
    cancel: () => choose([]),
  };
}
