/** What the page knows of the server and the room, as signals. The game is in `table/`. */
import { computed, signal } from "@preact/signals";
import type { BotOffer, Games, Room, RoomSummary, Welcome } from "../protocol";

/** `unknown`: the server has refused this browser's token. */
export type Connection =
  "connecting" | "online" | "reconnecting" | "displaced" | "removed" | "unknown";

export const connection = signal<Connection>("connecting");
export const closeReason = signal("");
export const welcome = signal<Welcome | null>(null);
export const bots = signal<BotOffer[]>([]);
export const publicRooms = signal<RoomSummary[]>([]);
/** The latest answer to `list_games`. */
export const pastGames = signal<Games>({ type: "games", games: [], more: false });
export const room = signal<Room | null>(null);
export const noticeOutsideRoom = signal("");

export const isHost = computed(() => !!room.value && room.value.host === welcome.value?.player);

export const isRunning = ({ status }: { status: Room["status"] }) =>
  status === "playing" || status === "paused";
