import type { WerewolfState } from "../../protocol";
import type { Moment } from "../../screen/view";
import { last } from "../../text";
import { nameAt, namesOf, type Scene } from "../table";
import { deathIn, phaseName, roleOf, votesByTarget } from "./days";
import { RoleIcon } from "./RoleIcon";

const MOST_LINES = 3;

/** A dawn or a vote, for the shared screen. */
export function moment({ state, history, players }: Scene<WerewolfState>): Moment | undefined {
  const event = last(history);
  if (!event) return undefined;
  const dead = deathIn(event);
  const role = dead === null ? undefined : roleOf(state, dead);
  const who = dead === null ? "Nobody" : nameAt(players, dead);
  const lines = role ? [`${who} was a ${role}.`] : [];
  const shared = dead !== null && {
    picture: <RoleIcon of={role ?? "grave"} />,
    look: "no" as const,
  };
  if (event.type === "dawn") {
    const heading = `${phaseName(history.length)} dawns`;
    return { heading, title: `${who} was killed`, lines, ...shared };
  }
  for (const { target, voters } of votesByTarget(event.votes)) {
    lines.push(`${voters.length} for ${nameAt(players, target)}: ${namesOf(players, voters)}`);
  }
  const title = `${who} is voted out`;
  return { heading: "The village has voted", title, lines: lines.slice(0, MOST_LINES), ...shared };
}
