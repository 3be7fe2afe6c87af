import type { AvalonState } from "../../protocol";
import { Pin } from "../../screen/Seat";
import type { Moment } from "../../screen/view";
import { counted, last, range } from "../../text";
import { nameAt, namesOf, type Scene } from "../table";
import { countVotes, proposalsIn } from "./proposals";

/** A vote, a quest or the shot, for the shared screen. */
export function moment({ history, players }: Scene<AvalonState>): Moment | undefined {
  const event = last(history);
  const { team = [], quest = 0 } = last(proposalsIn(history)) ?? {};
  const members = `The team: ${namesOf(players, team)}`;
  if (event?.type === "voted") {
    const { ayes, noes } = countVotes(event.approvals);
    const against = range(players.length).filter((seat) => !event.approvals[seat]);
    return {
      heading: "The votes are in",
      title: `${ayes > noes ? "Approved" : "Rejected"}, ${ayes} to ${noes}`,
      lines: ayes && noes ? [members, `Against: ${namesOf(players, against)}`] : [members],
      look: ayes > noes ? "yes" : "no",
    };
  }
  if (event?.type === "quested") {
    const card = (at: number) =>
      at < team.length - event.fails ? (
        <Pin key={at} icon="check" says="success" look="yes" />
      ) : (
        <Pin key={at} icon="cross" says="fail" look="no" />
      );
    return {
      heading: "The quest cards are in",
      picture: range(team.length).map(card),
      title: `Quest ${quest + 1} ${event.success ? "succeeds" : "fails"}`,
      lines: [members, event.fails ? counted(event.fails, "fail card") : "No fail cards"],
      look: event.success ? "yes" : "no",
    };
  }
  if (event?.type !== "shot") return undefined;
  const title = `Evil names ${nameAt(players, event.target)} as Merlin`;
  return { heading: "The shot", title, lines: [] };
}
