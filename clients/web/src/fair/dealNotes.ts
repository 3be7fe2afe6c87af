/** Saves each deal's commitment, this browser's share and the opening, for `verify.ts`. */
import { bytesToHex, randomBytes } from "@noble/hashes/utils.js";
import { viewOf } from "../games/registry";
import { isRunning } from "../net/store";
import type { Room, State } from "../protocol";
import { playerScope, stored } from "../storage";
import type { Rules } from "../types";

/** A table's first state, as one seat was shown it. */
interface Opening {
  game: string;
  seats: number;
  rules: Rules;
  seat: number | null;
  shown: string;
}

export interface DealNote {
  commitment: string;
  share?: string;
  /** The server acknowledged the share, so the record must have it. */
  accepted?: boolean;
  gameId?: string;
  opening?: Opening;
}

const KEPT = 200;
const dealNotes = stored<DealNote[]>("deals", [], playerScope);

const find = (commitment: string) => dealNotes.value.find((w) => w.commitment === commitment);

export const dealNoteOf = (gameId: string) => dealNotes.peek().find((w) => w.gameId === gameId);

function note(commitment: string, facts: Partial<DealNote>) {
  const others = dealNotes.value.filter((dealNote) => dealNote.commitment !== commitment);
  dealNotes.value = [...others, { ...find(commitment), ...facts, commitment }].slice(-KEPT);
}

export function noteRoom(
  room: Room,
  previous: Room | null,
  contribute: (share: string) => Promise<void>,
) {
  const { commitment, game_id: gameId } = room;
  if (isRunning(room)) {
    // The promise that counts is the one made before the deal, not one swapped in with it.
    const promised = previous && !isRunning(previous) ? previous.commitment : commitment;
    if (gameId && !dealNoteOf(gameId)) note(promised, { gameId });
    return;
  }
  const sentOnThisSocket = previous?.commitment === commitment && previous.seat !== null;
  if (room.seat === null || sentOnThisSocket || find(commitment)?.accepted) return;
  const share = find(commitment)?.share ?? bytesToHex(randomBytes(16));
  note(commitment, { share });
  // A refusal means that the deal came first, and the verdict will say so.
  contribute(share).then(
    () => note(commitment, { accepted: true }),
    () => {},
  );
}

export function noteOpening(room: Room, state: State) {
  const dealNote = room.game_id && dealNoteOf(room.game_id);
  if (!dealNote || dealNote.opening || state.seq > 0) return;
  const shown = viewOf(state.game).opening?.shown(state);
  if (shown === undefined) return;
  const { game, rules, seats } = room;
  const opening = { game, rules, seats: seats.length, seat: state.seat, shown };
  note(dealNote.commitment, { opening });
}
