/** What Werewolf's history and talk say about each day and each seat. */
import type { BoardClaim, WerewolfState } from "../../protocol";
import { range } from "../../text";
import type { Scene, SpokenLine } from "../table";

export type WerewolfEvent = WerewolfState["events"][number];
export type Votes = (number | null)[];

export const deathIn = (event: WerewolfEvent) => (event.type === "dawn" ? event.died : event.out);

/** Returns a seat's role if it is public: at the end, or on death if the rules show it. */
export const roleOf = ({ table }: WerewolfState, seat: number) =>
  table.roles?.[seat] ?? table.shown.find((one) => one.seat === seat)?.role;

/** Each seat that was voted for, with its voters, the most named first. */
export function votesByTarget(votes: Votes) {
  const seats = range(votes.length);
  return seats
    .map((target) => ({ target, voters: seats.filter((seat) => votes[seat] === target) }))
    .filter(({ voters }) => voters.length)
    .sort((a, b) => b.voters.length - a.voters.length);
}

/** "Night 1" for phase 0, "Day 1" for phase 1, and so on. Each phase ends with one event. */
export const phaseName = (phase: number) =>
  `${phase % 2 ? "Day" : "Night"} ${Math.floor(phase / 2) + 1}`;

/** The phase after so many moves. In each, everyone alive moves once. */
export function phaseAfter({ history, players }: Scene<WerewolfState>, moves: number) {
  let [made, alive] = [0, players.length];
  for (const [phase, event] of history.entries()) {
    made += alive;
    if (moves < made) return phase;
    if (deathIn(event) !== null) alive--;
  }
  return history.length;
}

/** What has been said since this day or night began. */
export const saidThisPhase = (scene: Scene<WerewolfState>, talk: SpokenLine[]) =>
  talk.filter(({ at }) => phaseAfter(scene, at) === scene.history.length);

/** By seat, whom it last called on everyone to vote out. */
export function callsIn(talk: SpokenLine[], seats: number): Votes {
  const calls: Votes = range(seats).map(() => null);
  for (const { seat, claims } of talk.filter(({ to }) => !to)) {
    for (const claim of claims) if (claim.type === "vote") calls[seat] = claim.seat;
  }
  return calls;
}

/** Returns the seats that publicly claim to have seen this seat as a werewolf, or as none. */
export function claimantsOf(target: number, evil: boolean, board: BoardClaim[]) {
  const sightings = board.filter(
    ({ claim, to }) => !to && claim?.type === "saw" && claim.seat === target && claim.evil === evil,
  );
  return [...new Set(sightings.map(({ seat }) => seat))];
}
