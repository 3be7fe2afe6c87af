/** Works out the last thing that each seat did, or had done to it, in this deal. */
import type { Played, WhotRules, WhotState, WhotTable } from "../../protocol";
import { type Scene, seatsFrom } from "../table";
import { numberOf } from "./pack";

export interface LastAction {
  /** The place of its event in the history. */
  at: number;
  card?: string;
  text?: string;
  suffered?: boolean;
}

const CALLS: Record<number, string> = {
  1: "Hold on!",
  2: "Pick two!",
  5: "Pick three!",
  8: "Suspension!",
  14: "General market!",
};
const DEFENCES: Record<string, string> = { cancel: "Cancelled!", pass: "Passed on!" };
const PICKS = [2, 5];
const SUSPENSION = 8;

const isSpecial = (card: string, rules: WhotRules) =>
  !!rules.specials?.some((number) => number === numberOf(card));

function callOf({ card, request }: Played, defends: boolean, rules: WhotRules) {
  if (request) return `${defends ? "Blocked! " : ""}I need ${request}`;
  if (!isSpecial(card, rules)) return undefined;
  return (defends && DEFENCES[rules.defence ?? ""]) || CALLS[numberOf(card)];
}

/** Returns the seats that miss their turn because of this card. A last card suspends nobody. */
export function suspendedBy({ seat, card }: Played, table: WhotTable, rules: WhotRules) {
  if (numberOf(card) !== SUSPENSION || !isSpecial(card, rules) || !table.hands[seat]) return [];
  const others = seatsFrom(seat, table.hands.length)
    .slice(1)
    .filter((other) => !table.out.includes(other));
  return others.slice(0, rules.star_skips_two && card === "star-8" ? 2 : 1);
}

export function lastActions(scene: Scene<WhotState>) {
  const { history, state, behind } = scene;
  const rules: WhotRules = scene.rules;
  const bySeat = new Map<number, LastAction>();
  let pickStands = false;
  history.forEach((event, at) => {
    if (event.type === "dealt") {
      bySeat.clear();
      pickStands = false;
    }
    if (event.type === "drew") {
      const suffered = event.cause !== "market";
      bySeat.set(event.seat, { at, suffered, text: suffered ? `+${event.count}` : "Market" });
      if (event.cause === "debt") pickStands = false;
    }
    if (event.type !== "played") return;
    const { seat, card } = event;
    bySeat.set(seat, { at, card, text: callOf(event, pickStands, rules) });
    for (const other of suspendedBy(event, state.table, rules)) {
      bySeat.set(other, { at, suffered: true, text: "Skipped" });
    }
    const cancels = pickStands && rules.defence === "cancel";
    pickStands = isSpecial(card, rules) && PICKS.includes(numberOf(card)) && !cancels;
  });
  const { owed, turn } = state.table;
  if (owed && turn !== null && !behind) {
    bySeat.set(turn, { at: history.length - 1, suffered: true, text: `Owes ${owed}` });
  }
  return bySeat;
}
