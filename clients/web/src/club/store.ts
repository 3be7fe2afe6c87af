/** Holds this player's queue and tournaments, and goes to a table when the server seats them. */

import { signal } from "@preact/signals";
import { fetchJson, useLoaded } from "../net/api";
import { forgetRoom, onMessage } from "../net/session";
import { isRunning, room, welcome } from "../net/store";
import type { Queue, QueueSize, Room, Tournament } from "../protocol";
import { goTo, tournamentHash, wantedRoom } from "../route";
import { playerScope, stored } from "../storage";
import { isolated } from "../text";
import { toast } from "../ui/Toasts";

/** A message, and when it came by `performance.now()`: its countdowns run from then. */
export type Timestamped<T> = T & { receivedAt: number };

const TOURNAMENTS_REMEMBERED = 3;
const QUEUE_SIZES_MS = 4000;

/** The queue that this player waits in. */
export const queue = signal<Timestamped<Queue> | null>(null);

export const useQueueSizes = () =>
  useLoaded(() => fetchJson<QueueSize[]>("api/queues"), { everyMs: QUEUE_SIZES_MS }).value ?? [];

/** The latest version of each known tournament, by its code. */
export const tournaments = signal<Record<string, Timestamped<Tournament>>>({});

/** The last few tournaments that this player entered or directed. */
export const recentTournaments = stored<Pick<Tournament, "code" | "title">[]>(
  "tournaments",
  [],
  playerScope,
);

export const myStanding = ({ standings }: Tournament) =>
  standings.find(({ player }) => player === welcome.value?.player);

export const isDirector = ({ director }: Tournament) => director === welcome.value?.player;

/** Whether a room is a table of a running tournament that this player directs. */
export function directsTable(here: Room) {
  const tournament = tournaments.value[here.tournament ?? ""];
  return tournament?.status === "playing" && isDirector(tournament);
}

/** Whether this player has entered, and has neither withdrawn nor been removed. */
export const isEntrant = (tournament: Tournament) =>
  !["left", "disqualified"].includes(myStanding(tournament)?.status ?? "left");

export const isMine = (tournament: Tournament) => isDirector(tournament) || isEntrant(tournament);

export function keepTournament(tournament: Tournament) {
  const timed = { ...tournament, receivedAt: performance.now() };
  tournaments.value = { ...tournaments.value, [tournament.code]: timed };
  // A title changes only when its director is erased, and must then go from here too.
  const { code, title } = tournament;
  const recent = recentTournaments.value;
  if (recent.some((one) => one.code === code && one.title !== title)) {
    recentTournaments.value = recent.map((one) => (one.code === code ? { code, title } : one));
  }
}

function onTournament(tournament: Tournament) {
  const { code, title } = tournament;
  const before = tournaments.value[code];
  keepTournament(tournament);
  if (!recentTournaments.value.some((one) => one.code === code)) {
    const latest = [{ code, title }, ...recentTournaments.value];
    recentTournaments.value = latest.slice(0, TOURNAMENTS_REMEMBERED);
  }
  if (!before || !isEntrant(before) || isEntrant(tournament)) return;
  // One who is removed gets a notice from the server.
  if (myStanding(tournament)?.status === "left") toast(`You have left ${isolated(title)}.`);
  // The seat is forfeited. If the game goes on, the server sends no more of that room.
  const here = room.value;
  if (here?.tournament !== code || !isRunning(here) || here.seat === null) return;
  forgetRoom();
  if (wantedRoom.value === here.code) location.hash = tournamentHash(code);
}

let lastRoom = "";

/** A queue or a tournament seats a player unasked, so the page goes there from any screen. */
function onRoom(next: Room) {
  const calledToTable = next.tournament && isRunning(next) && next.seat !== null;
  if (next.code !== lastRoom && (queue.value || calledToTable)) goTo(next.code);
  lastRoom = next.code;
  queue.value = null;
}

onMessage((message) => {
  if (message.type === "tournament") onTournament(message);
  if (message.type === "room") onRoom(message);
  if (message.type === "queue") queue.value = { ...message, receivedAt: performance.now() };
  if (message.type === "welcome" && queue.value && !message.seeking && !message.room) {
    queue.value = null;
    toast("You were away for too long, and have lost your place in the queue.");
  }
});
