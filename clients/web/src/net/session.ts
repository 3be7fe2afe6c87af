/** Says hello on each new socket, and folds the server's messages into the store. */
import { batch } from "@preact/signals";
import { noteRoom } from "../fair/dealNotes";
import type { Notice, Room, Welcome } from "../protocol";
import { goTo, page, tournamentHash, wantedRoom } from "../route";
import { isolated, sentence } from "../text";
import type { Message } from "../types";
import { toast } from "../ui/Toasts";
import { lockedOut } from "./api";
import { NAMELESS, sendNameDraft, setNameOnWelcome, setSavedName } from "./playerName";
import { ReconnectingSocket, type Refusal } from "./socket";
import * as store from "./store";
import {
  acceptToken,
  onPlayerChanged,
  proposedToken,
  rememberPlayer,
  savedToken,
  token,
  tokenForHello,
} from "./token";

const DISPLACED = 4001;

let onHelloAnswered: { resolve(): void; reject(why: Error): void } | null = null;
/** The last `room` on this socket. After a gap, whole games may have gone by. */
let previous: Room | null = null;
/** The page was opened at the hall, and goes on to this player's room unless they are done with it. */
let returningToRoom = false;

const listeners: ((message: Message) => void)[] = [];

/** Calls `listener` with every message that is not an answer, after the store is updated. */
export function onMessage(listener: (message: Message) => void) {
  listeners.push(listener);
}

/** Passes a message to those listeners. The shared screen does so for its own socket. */
export function tellListeners(message: Message) {
  for (const listener of listeners) listener(message);
}

export const socket = new ReconnectingSocket({
  opened: sayHello,
  received: (message) =>
    batch(() => {
      if (message.type === "welcome" && !acceptToken(message.token)) return connect();
      receive(message);
      tellListeners(message);
    }),
  closed(finalClose) {
    onHelloAnswered?.reject(new Error("the server cannot be reached; try again shortly"));
    if (!finalClose) {
      store.connection.value = "reconnecting";
      return;
    }
    if (finalClose.code !== DISPLACED && store.room.value && !store.heldRoom.value) {
      return onTableClosed(store.room.value);
    }
    store.closeReason.value = finalClose.reason;
    store.connection.value = finalClose.code === DISPLACED ? "displaced" : "removed";
  },
});

/** Reconnects silently when a tournament table that this player was done with closes. */
function onTableClosed({ code, tournament }: Room) {
  forgetRoom();
  if (tournament && wantedRoom.value === code) location.hash = tournamentHash(tournament);
  connect();
}

export const saveName = () => sendNameDraft((name) => socket.ask({ type: "rename", name }));

async function sayHello() {
  previous = null;
  const token = tokenForHello();
  try {
    // With a token, a name would undo a change made on another device.
    const who = token ? { token } : { name: NAMELESS };
    await socket.ask({ type: "hello", protocol: 1, words: true, ready_check: true, ...who });
    onHelloAnswered?.resolve();
    saveName().catch((error) => toast(sentence(error.message), "error"));
  } catch (error) {
    const { code, message } = error as Refusal;
    if (code === "offline") return;
    if (code === "bad_token") return onUnknownToken();
    if (code === "not_allowed") return onRefused(message, !token);
    toast(sentence(message), "error");
    socket.reopen();
  }
}

/** A new player is refused for want of the password, and a known one for a ban. */
function onRefused(reason: string, isNew: boolean) {
  socket.discard();
  lockedOut.value = isNew;
  store.closeReason.value = reason;
  store.connection.value = "refused";
  onHelloAnswered?.reject(new Error(reason));
}

/** The token is kept, since the server may only be on the wrong database for a while. */
function onUnknownToken() {
  // Another tab may have replaced it, or else a `revoke` whose answer was lost.
  const tried = token.value;
  const next = tried === savedToken() ? proposedToken.value : savedToken();
  token.value = tried === proposedToken.value ? null : next;
  if (token.value) return connect();
  socket.discard();
  store.connection.value = "unknown";
  onHelloAnswered?.reject(new Error("this server does not know you"));
}

/** False on a page that has needed no player so far, such as a replay. */
export let usesSocket = false;

export function connect() {
  usesSocket = true;
  store.connection.value = "connecting";
  socket.open();
}

/** Stops being a player, for a page that turns into the shared screen. */
export function disconnect() {
  usesSocket = false;
  socket.discard();
  forgetRoom();
  store.welcome.value = null;
}

// A browser is one player. Connecting as the new one would take its seat from the other tab.
onPlayerChanged(() => {
  lockedOut.value = false;
  if (!usesSocket) return;
  socket.discard();
  forgetRoom();
  token.value = savedToken();
  store.connection.value = "displaced";
  onHelloAnswered?.reject(new Error("you are playing in another tab"));
});

/** Waits until the server has welcomed this player and has the name last typed. */
export async function connectedAndNamed() {
  if (store.connection.value !== "online") {
    await new Promise<void>((resolve, reject) => {
      onHelloAnswered = { resolve, reject };
      socket.check();
    });
  }
  await saveName();
}

export function forgetRoom() {
  previous = null;
  store.room.value = null;
}

function receive(message: Message) {
  switch (message.type) {
    case "welcome":
      return onWelcome(message);
    case "renamed":
      return setSavedName(message.name);
    case "room":
      return onRoom(message);
    case "notice":
      return onNotice(message);
    case "error":
      return toast(sentence(message.message), "error");
    case "bots":
      store.bots.value = message.bots;
      return;
    case "games":
      store.pastGames.value = message;
      return;
    case "records":
      store.records.value = message;
      return;
    case "rooms":
      store.publicRooms.value = message.rooms;
  }
}

function onWelcome(welcome: Welcome) {
  const arriving = !store.welcome.value;
  store.welcome.value = welcome;
  setNameOnWelcome(welcome.name);
  store.bots.value = welcome.bots;
  lockedOut.value = false;
  rememberPlayer(welcome.player);
  store.serverNotice.value = null;
  store.connection.value = "online";
  if (store.room.value && store.room.value.code !== welcome.room) {
    onRoomLost(store.room.value, welcome.room);
  }
  returningToRoom = arriving && !!welcome.room && !wantedRoom.value && !page.value;
}

/** While the link was down, the room closed or the server moved this player to the room `next`. */
function onRoomLost({ code, tournament }: Room, next: string | null) {
  forgetRoom();
  if (next || !tournament) goTo(next);
  else if (wantedRoom.value === code) location.hash = tournamentHash(tournament);
  if (!next && !tournament) toast(`You are no longer in room ${code}.`);
}

function onRoom(room: Room) {
  store.room.value = room;
  if (returningToRoom && store.heldRoom.value) goTo(room.code);
  returningToRoom = false;
  store.serverNotice.value = null;
  noteRoom(room, previous, (text) => socket.ask({ type: "entropy", text }));
  previous = room;
}

const withNamesIsolated = (text: string, room: Room) =>
  store.membersOf(room).reduce((told, { name }) => told.split(name).join(isolated(name)), text);

function onNotice(notice: Notice) {
  const here = store.room.value;
  if (notice.announcement) return; // `ServerNotice` listens for those
  // "Play now" seats its bots before the room is on screen, and the chat keeps those notices.
  if (here?.status === "waiting" && !wantedRoom.value && !page.value) return;
  if (here) toast(withNamesIsolated(notice.text, here));
  else store.serverNotice.value = notice;
}
