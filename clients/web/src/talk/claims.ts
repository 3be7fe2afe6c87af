/** Claims: what a seat asserts, true or not. The server says which kinds a game has. */
import { computed } from "@preact/signals";
import { viewOf } from "../games/registry";
import { type Player, withNames } from "../games/table";
import { isRunning, room } from "../net/store";
import type { BoardClaim } from "../protocol";
import { scene } from "../room/scene";
import { offerOf } from "../setup/setup";
import { capital } from "../text";

export type Claim = BoardClaim["claim"];

/** What one seat can claim. */
export interface Vocabulary {
  seat: number;
  players: Player[];
  /** The seats that are not dead or knocked out, in a game that has such. */
  inPlay?: number[];
  types: string[];
  roles: string[];
}

export const claimTypes = computed(() => (room.value && offerOf(room.value.game)?.claims) ?? []);

/** What this player can claim. It is null unless they are seated in a running game with claims. */
export const vocabulary = computed((): Vocabulary | null => {
  const [now, types] = [scene.value, claimTypes.value];
  if (!now || !room.value || !isRunning(room.value) || !types.length) return null;
  const { seat } = now.state;
  const inPlay = viewOf(now.state.game).seatsInPlay?.(now.state);
  return seat === null
    ? null
    : { seat, players: now.players, inPlay, types, roles: now.words.roles };
});

export const roleName = (role: string) => capital(role.replace(/_/g, " "));

export const sideOf = (claim?: Claim | null) =>
  claim && "evil" in claim && (claim.evil ? "evil" : "good");

/** The game's sentence for a claim, as a label. */
export const claimLabel = (sentence: string, players: Player[]) =>
  withNames(sentence.replace(/\.$/, ""), players);

/** The players, each with the role that they last claimed in everyone's hearing. */
export function withClaimedRoles(players: Player[], claims: BoardClaim[]): Player[] {
  const roles = new Map<number, string>();
  for (const { seat, claim, to } of claims) {
    if (claim.type === "role" && !to) roles.set(seat, roleName(claim.role));
  }
  return players.map((player, seat) => ({ ...player, claimedRole: roles.get(seat) }));
}
