/** Everything that the page knows, as signals. */
import { computed, signal } from "@preact/signals";
import type { BotOffer, Games, Room, RoomSummary, State, Welcome } from "../protocol";
import { playerScope, stored } from "../storage";

export interface Game {
  state: State;
  /** Every event since the deal, and the server's sentence for each. */
  history: State["events"];
  sentences: string[];
  /** When the clock runs out, by `performance.now()`. */
  deadline: number | null;
}

export interface Line {
  id: number;
  /** Null when the room itself speaks. */
  name: string | null;
  text: string;
}

export type Connection = "connecting" | "online" | "reconnecting" | "displaced" | "removed";

export const name = stored("name", "", playerScope);
export const token = stored<string | null>("token", null, playerScope);

export const connection = signal<Connection>("connecting");
export const closeReason = signal("");
export const welcome = signal<Welcome | null>(null);
export const bots = signal<BotOffer[]>([]);
export const publicRooms = signal<RoomSummary[]>([]);
/** The latest answer to `list_games`. */
export const pastGames = signal<Games>({ type: "games", games: [], more: false });
export const room = signal<Room | null>(null);
export const game = signal<Game | null>(null);
export const talk = signal<Line[]>([]);
export const noticeOutsideRoom = signal("");

/** The prompt whose answer is on its way, so that the table stops offering it at once. */
export const answered = signal<number | null>(null);

/** What a bot said of the match that just ended. The server keeps no chat, so the tab does. */
export const remark = stored<(Omit<Line, "id"> & { gameId: string | null }) | null>(
  "remark",
  null,
  "sessionStorage",
);

export const isHost = computed(() => !!room.value && room.value.host === welcome.value?.player);

export const isRunning = ({ status }: { status: Room["status"] }) =>
  status === "playing" || status === "paused";
