/** Avalon's history, as proposals and as sentences. */
import type { AvalonState, Quested } from "../../protocol";
import { counted, last, listed } from "../../text";
import { nameAt, type Player, type Scene } from "../table";

export interface Proposal {
  quest: number;
  leader: number;
  team: number[];
  approvals?: boolean[];
  outcome?: Quested;
}

export function proposalsIn(history: AvalonState["events"]) {
  const proposals: Proposal[] = [];
  let quest = 0;
  for (const event of history) {
    const latest = last(proposals);
    if (event.type === "proposed") proposals.push({ quest, leader: event.seat, team: event.team });
    if (event.type === "voted" && latest) latest.approvals = event.approvals;
    if (event.type === "quested" && latest) {
      latest.outcome = event;
      quest++;
    }
  }
  return proposals;
}

export function tally(approvals: boolean[]) {
  const ayes = approvals.filter(Boolean).length;
  const noes = approvals.length - ayes;
  return { ayes, noes, passed: ayes > noes };
}

export const namesOf = (players: Player[], seats: number[]) =>
  listed(seats.map((seat) => nameAt(players, seat)));

function tell(event: AvalonState["events"][number], players: Player[]) {
  switch (event.type) {
    case "proposed":
      return `${nameAt(players, event.seat)} proposes ${namesOf(players, event.team)}.`;
    case "voted": {
      const { ayes, noes, passed } = tally(event.approvals);
      return `The team is ${passed ? "approved" : "rejected"}: ${ayes} for, ${noes} against.`;
    }
    case "quested": {
      const fails = event.fails ? counted(event.fails, "fail card") : "no fail cards";
      return `The quest ${event.success ? "succeeds" : "fails"}, with ${fails}.`;
    }
    case "inspected":
      return `The Lady shows ${nameAt(players, event.seat)} the side of ${nameAt(players, event.target)}.`;
    case "shot":
      return `Evil names ${nameAt(players, event.target)} as Merlin.`;
  }
}

export const story = ({ history, players }: Scene<AvalonState>) =>
  history.flatMap((event) => tell(event, players) ?? []);
