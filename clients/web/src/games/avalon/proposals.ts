/** Avalon's history, as proposals. */
import type { AvalonState, Quested } from "../../protocol";
import { last } from "../../text";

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

export function countVotes(approvals: boolean[]) {
  const ayes = approvals.filter(Boolean).length;
  const noes = approvals.length - ayes;
  return { ayes, noes };
}
