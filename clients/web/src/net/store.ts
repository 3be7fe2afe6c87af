/** What the page knows of the server and the room, as signals. The game is in `table/`. */
import { computed, signal } from "@preact/signals";
import type { BotOffer, Games, Notice, Records, Room, RoomSummary, Welcome } from "../protocol";

type Connection =
  | "connecting"
  | "online"
  | "reconnecting"
  | "displaced"
  | "removed"
  | "unknown" // the server has refused this browser's token
  | "refused" // it wants a password, or has banned this player
  | "erased";

export const connection = signal<Connection>("connecting");
export const closeReason = signal("");
export const welcome = signal<Welcome | null>(null);
export const bots = signal<BotOffer[]>([]);
export const publicRooms = signal<RoomSummary[]>([]);
/** The latest answer to `list_games`. */
export const pastGames = signal<Games>({ type: "games", games: [], more: false });
/** The latest answer to `download_games`. */
export const records = signal<Records>({ type: "records", lines: [], next: null });
export const room = signal<Room | null>(null);
export const serverNotice = signal<Notice | null>(null);

export const isHost = computed(() => !!room.value && room.value.host === welcome.value?.player);

/** Returns everyone in a room, seated or watching. */
export const membersOf = ({ seats, spectators }: Room) =>
  [...seats, ...spectators].filter((member) => member !== null);

export const isRunning = ({ status }: { status: Room["status"] }) =>
  status === "playing" || status === "paused";

/**
 * The room that this player must leave before entering another. A tournament's table that they
 * watch or have finished at is not one. Leaving that at once might give up their next seat.
 */
export const heldRoom = computed(() => {
  const here = room.value;
  return here?.tournament && (here.seat === null || !isRunning(here)) ? null : here;
});
