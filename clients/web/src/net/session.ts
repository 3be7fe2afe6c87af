/** Says hello on each new socket, and folds the server's messages into the store. */
import { batch } from "@preact/signals";
import { witnessRoom } from "../fair/witness";
import type { Room, Welcome } from "../protocol";
import { goTo, page, wantedRoom } from "../route";
import { isolated, sentence } from "../text";
import type { Message } from "../types";
import { toast } from "../ui/Toasts";
import { heardName, NAMELESS, sendDraft, welcomedAs } from "./naming";
import { ReconnectingSocket, type Refusal } from "./socket";
import * as store from "./store";
import { acceptToken, savedToken, token, tokenForHello } from "./token";

const DISPLACED = 4001;

let onGreeting: { resolve(): void; reject(why: Error): void } | null = null;
/** The last `room` on this socket. After a gap, whole games may have gone by. */
let previous: Room | null = null;

const listeners: ((message: Message) => void)[] = [];

/** Hear every message that is not an answer, once the store has taken it in. */
export function onMessage(listener: (message: Message) => void) {
  listeners.push(listener);
}

export const socket = new ReconnectingSocket({
  opened: greet,
  received: (message) =>
    batch(() => {
      if (message.type === "welcome" && !acceptToken(message.token)) return connect();
      receive(message);
      for (const listener of listeners) listener(message);
    }),
  closed(farewell) {
    onGreeting?.reject(new Error("the server cannot be reached; try again shortly"));
    if (!farewell) {
      store.connection.value = "reconnecting";
      return;
    }
    store.closeReason.value = farewell.reason;
    store.connection.value = farewell.code === DISPLACED ? "displaced" : "removed";
  },
});

export const saveName = () => sendDraft((name) => socket.ask({ type: "rename", name }));

async function greet() {
  previous = null;
  try {
    const token = tokenForHello();
    // With a token, a name would undo a change made on another device.
    const who = token ? { token } : { name: NAMELESS };
    await socket.ask({ type: "hello", protocol: 1, words: true, ...who });
    onGreeting?.resolve();
    saveName().catch((error) => toast(sentence(error.message), "error"));
  } catch (error) {
    const { code, message } = error as Refusal;
    if (code === "offline") return;
    if (code === "bad_token") return onUnknownToken();
    toast(sentence(message), "error");
    socket.reopen();
  }
}

/** The token is kept, since the server may only be on the wrong database for a while. */
function onUnknownToken() {
  const replacedByAnotherTab = token.value !== savedToken();
  token.value = null;
  if (replacedByAnotherTab) return connect();
  socket.discard();
  store.connection.value = "unknown";
  onGreeting?.reject(new Error("this server does not know you"));
}

export function connect() {
  store.connection.value = "connecting";
  socket.open();
}

/** Wait until the server knows us, by the name last typed. */
export async function introduced() {
  if (store.connection.value !== "online") {
    await new Promise<void>((resolve, reject) => {
      onGreeting = { resolve, reject };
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
      return heardName(message.name);
    case "room":
      return onRoom(message);
    case "notice":
      return onNotice(message.text);
    case "error":
      return toast(sentence(message.message), "error");
    case "bots":
      store.bots.value = message.bots;
      return;
    case "games":
      store.pastGames.value = message;
      return;
    case "rooms":
      store.publicRooms.value = message.rooms;
  }
}

function onWelcome(welcome: Welcome) {
  const arriving = !store.welcome.value;
  store.welcome.value = welcome;
  welcomedAs(welcome.name);
  store.bots.value = welcome.bots;
  store.noticeOutsideRoom.value = "";
  store.connection.value = "online";
  if (store.room.value && store.room.value.code !== welcome.room) {
    if (!welcome.room) toast(`You are no longer in room ${store.room.value.code}.`);
    forgetRoom();
    goTo(welcome.room);
  } else if (arriving && welcome.room && !wantedRoom.value && !page.value) {
    goTo(welcome.room);
  }
}

function onRoom(room: Room) {
  store.room.value = room;
  store.noticeOutsideRoom.value = "";
  witnessRoom(room, previous, (text) => socket.ask({ type: "entropy", text }));
  previous = room;
}

const withNamesIsolated = (text: string, { seats, spectators }: Room) =>
  [...seats, ...spectators].reduce(
    (told, member) => (member ? told.split(member.name).join(isolated(member.name)) : told),
    text,
  );

function onNotice(text: string) {
  if (store.room.value) {
    toast(withNamesIsolated(text, store.room.value));
  } else {
    store.noticeOutsideRoom.value = text;
  }
}
