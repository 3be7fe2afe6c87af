import type { Played, WhotState } from "../../protocol";
import type { Rules } from "../../types";
import type { Scene } from "../table";
import { numberOf } from "./pack";

const CALLS: Record<number, string> = {
  1: "Hold on",
  2: "Pick two",
  5: "Pick three",
  8: "Suspension",
  14: "General market",
};

function callOf({ card, request }: Played, rules: Rules) {
  if (request) return `I need ${request}`;
  const number = numberOf(card);
  return (rules.specials as number[]).includes(number) ? CALLS[number] : undefined;
}

/** What each seat has just called out, by seat. */
export function shouts({ state, rules }: Scene<WhotState>) {
  const said = new Map<number, string>();
  for (const event of state.full ? [] : state.events) {
    const call = event.type === "played" && callOf(event, rules);
    if (call) said.set(event.seat, `${call}!`);
    if (event.type === "drew") said.set(event.seat, `+${event.count}`);
  }
  return said;
}
