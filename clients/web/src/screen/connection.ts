/** The shared screen's socket. It has no player, but fills the same store as a player's does. */
import { batch, signal } from "@preact/signals";
import { tellListeners } from "../net/session";
import { ReconnectingSocket, type Refusal } from "../net/socket";
import { room, welcome } from "../net/store";
import { currentToken } from "../net/token";
import type { Showing } from "../protocol";
import { screenHash } from "../route";
import type { TimedTable } from "../setup/setup";
import { stored } from "../storage";
import type { Message } from "../types";

const RETRY_MS = 10_000; // slowly, since wrong codes count against the whole household's address

/** Why there is no room to show: one of the server's error codes, `closed` or `offline`. */
export const trouble = signal<Pick<Refusal, "code" | "message"> | null>(null);
export const announcement = signal("");

/** Lets this screen back into a room that has been locked since it came. */
const lastShown = stored<Pick<Showing, "room" | "key"> | null>("screen", null, "sessionStorage");

/** The code of the room to show. It is empty while a game is being chosen. */
let wanted = "";
let retry: number | undefined;

const socket = new ReconnectingSocket({
  opened: askToShow,
  received: (message) =>
    batch(() => {
      receive(message);
      tellListeners(message);
    }),
  closed(finalClose) {
    clearTimeout(retry);
    if (finalClose) room.value = null;
    trouble.value = { code: finalClose ? "closed" : "offline", message: finalClose?.reason ?? "" };
  },
});

async function askToShow() {
  const key = lastShown.value?.room === wanted ? lastShown.value.key : null;
  try {
    await socket.ask({ type: "show", room: wanted || null, key, token: currentToken() });
  } catch (error) {
    if ((error as Refusal).code === "offline") return;
    socket.discard(); // or the server would close it, which would look like an outage
    room.value = null;
    trouble.value = error as Refusal;
    retry = setTimeout(reconnect, RETRY_MS);
  }
}

function receive(message: Message) {
  if (message.type === "showing") onShowing(message);
  if (message.type === "room") room.value = message;
  if (message.type === "notice" && message.announcement) announcement.value = message.text;
}

function onShowing({ room: code, key, games, url, server_name }: Showing) {
  const nobody = { player: "", name: "", token: "", bots: [], limits: {} };
  welcome.value = { type: "welcome", ...nobody, room: code, games, url, server_name };
  trouble.value = null;
  announcement.value = ""; // a standing one is sent again
  if (!code) return;
  lastShown.value = { room: code, key };
  if (code === wanted) return;
  wanted = code;
  location.hash = screenHash(code);
}

export function reconnect() {
  clearTimeout(retry);
  socket.open();
}

/** Shows the room with this code, or with none fetches only the list of games. */
export function show(code: string) {
  if (code && code === wanted) return; // this screen has just opened it
  wanted = code;
  room.value = trouble.value = null;
  reconnect();
}

export function stopShowing() {
  clearTimeout(retry);
  socket.discard();
  wanted = "";
  room.value = null;
  if (!welcome.value?.player) welcome.value = null;
}

/** Opens an empty room and shows it. The first person to join is its host. */
export const showNewRoom = (table: TimedTable) =>
  socket.ask({ type: "show_new", ...table, token: currentToken() });
