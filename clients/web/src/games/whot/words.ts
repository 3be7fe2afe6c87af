/** Whot!'s events, in the table's own words. */
import type { Drew, Played, WhotState } from "../../protocol";
import { capital } from "../../text";
import type { Rules } from "../../types";
import { nameAt, type Scene } from "../table";
import { cardName, numberOf, SPECIALS } from "./pack";

type WhotEvent = WhotState["events"][number];

function callOf({ card, request }: Played, rules: Rules) {
  if (request) return `I need ${request}`;
  const number = numberOf(card);
  return (rules.specials as number[]).includes(number) ? SPECIALS.get(number)?.call : undefined;
}

function drawing({ cause, count }: Drew) {
  if (cause === "market") return "goes to market";
  if (cause === "missed_call") return `did not call last card, and picks ${count}`;
  return cause === "finish" ? `ends on a special, and picks ${count}` : `picks ${count}`;
}

function tell(event: WhotEvent, { players, rules }: Scene<WhotState>) {
  switch (event.type) {
    case "dealt":
      return `A new deal. The call card is ${cardName(event.top)}.`;
    case "played": {
      const call = callOf(event, rules);
      return `${nameAt(players, event.seat)} plays ${cardName(event.card)}${call ? `: ${call}!` : "."}`;
    }
    case "drew":
      return `${nameAt(players, event.seat)} ${drawing(event)}.`;
    case "reshuffled":
      return "The pile is shuffled into the market.";
    case "last_card":
      return `${nameAt(players, event.seat)}: last card!`;
    case "deal_ended":
      if (event.out === null) {
        return event.hands.every((hand) => hand.length)
          ? "Tender! Hands are counted."
          : "Check up!";
      }
      return `${nameAt(players, event.out)} is out, counting ${event.totals[event.out]}.`;
  }
}

export const story = (scene: Scene<WhotState>) =>
  scene.history.flatMap((event) => tell(event, scene) ?? []);

/** What each seat has just called out, by seat. */
export function shouts({ state, rules }: Scene<WhotState>) {
  const said = new Map<number, string>();
  for (const event of state.full ? [] : state.events) {
    const call = event.type === "played" && callOf(event, rules);
    if (call) said.set(event.seat, `${capital(call)}!`);
    if (event.type === "drew") said.set(event.seat, `+${event.count}`);
  }
  return said;
}
