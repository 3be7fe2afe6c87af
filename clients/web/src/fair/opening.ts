/** The opening as one seat sees it: from the first state, and again from the revealed seed. */
import { cast } from "../games/avalon/roles";
import { numberOf, PACK, WHOT } from "../games/whot/pack";
import type { AvalonRules, WhotRules } from "../protocol";
import type { Rules, State } from "../types";
import { Stream } from "./stream";

export interface Opening {
  game: string;
  seats: number;
  rules: Rules;
  seat: number | null;
  /** Who starts, the call card, and the seat's own cards or role, in one comparable line. */
  shown: string;
}

const line = (first: number | null, top: string, own: string[]) =>
  [first, top, ...[...own].sort()].join(" ");

export function shownIn(state: State) {
  if (state.game === "whot") {
    return line(state.table.turn, state.table.top, state.private?.hand ?? []);
  }
  if (state.game !== "avalon") return null;
  return line(state.table.leader, "", state.private ? [state.private.role] : []);
}

export function dealtBy(seed: string, { game, seats, rules, seat }: Opening) {
  const stream = new Stream(seed);
  const share = (items: string[], size: number) =>
    seat === null ? [] : items.slice(seat * size, (seat + 1) * size);
  if (game === "avalon") {
    const roles = stream.shuffled(cast(rules as AvalonRules, seats));
    return line(stream.below(seats), "", share(roles, 1));
  }
  const { specials, hand_size } = rules as unknown as Required<WhotRules>;
  const cards = stream.shuffled(PACK);
  const plain = (card: string) => card !== WHOT && !specials.some((n) => n === numberOf(card));
  const [top = ""] = cards.splice(cards.findIndex(plain), 1);
  const rest = stream.shuffled(cards);
  return line(stream.below(seats), top, share(rest, hand_size));
}
