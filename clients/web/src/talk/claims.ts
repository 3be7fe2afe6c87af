/** Claims: what a seat asserts, true or not. The server says which kinds a game has. */
import { computed } from "@preact/signals";
import { nameAt, namesOf, type Player } from "../games/table";
import { isRunning, room } from "../net/store";
import type { ReplayedClaim } from "../protocol";
import { scene } from "../room/scene";
import { offerOf } from "../setup/setup";
import { capital } from "../text";
import { sideChannel } from "./channels";
import { talkOfGame } from "./lines";

export type Claim = ReplayedClaim["claim"];

export interface Claimed {
  seat: number;
  claim: Claim;
  /** Its channel, unless everyone heard it. */
  to?: string | null;
}

/** What one seat can claim. */
export interface Vocabulary {
  seat: number;
  players: Player[];
  types: string[];
  roles: string[];
}

export const claimTypes = computed(() => (room.value && offerOf(room.value.game)?.claims) ?? []);

/** What this player can claim. It is null unless they are seated in a running game with claims. */
export const vocabulary = computed((): Vocabulary | null => {
  const [now, types] = [scene.value, claimTypes.value];
  if (!now || !room.value || !isRunning(room.value) || !types.length) return null;
  const { seat } = now.state;
  return seat === null ? null : { seat, players: now.players, types, roles: now.words.roles };
});

/** This game's claims, oldest first, without those made on a side channel. */
export const claimsHeard = computed(() =>
  talkOfGame.value.flatMap(({ seat, claim, to }): Claimed[] =>
    claim && !(to && sideChannel.value) ? [{ seat, claim, to }] : [],
  ),
);

export const roleName = (role: string) => capital(role.replace(/_/g, " "));

/** A claim in a few words, in its maker's voice. */
export function claimLabel(claim: Claim, players: Player[]) {
  if (claim.type === "role") return `I am ${roleName(claim.role)}`;
  if (claim.type === "team") return `Send ${namesOf(players, claim.team)}`;
  const name = nameAt(players, claim.seat);
  if (claim.type === "vote") return `Vote ${name} out`;
  if (claim.type === "ask") return `Ask ${name}`;
  const side = claim.evil ? "evil" : "good";
  return claim.type === "saw" ? `I saw that ${name} is ${side}` : `${name} is ${side}`;
}

/** The players, each with the role that they last claimed in everyone's hearing. */
export function withClaimedRoles(players: Player[], claims: Claimed[]): Player[] {
  const roles = new Map<number, string>();
  for (const { seat, claim, to } of claims) {
    if (claim.type === "role" && !to) roles.set(seat, roleName(claim.role));
  }
  return players.map((player, seat) => ({ ...player, claimedRole: roles.get(seat) }));
}
