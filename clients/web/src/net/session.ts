/** Says hello on each new socket, and folds the server's messages into the store. */
import { batch } from "@preact/signals";
import { witnessOpening, witnessRoom } from "../fair/witness";
import type { Chat, Room, State, Welcome } from "../protocol";
import { goTo, page, wantedRoom } from "../route";
import { last, sentence } from "../text";
import type { Message } from "../types";
import { toast } from "../ui/Toasts";
import { ReconnectingSocket, type Refusal } from "./socket";
import * as store from "./store";

const DISPLACED = 4001;
const LINES_KEPT = 200;

let greetedAs = "";
let onGreeting: { resolve(): void; reject(why: Error): void } | null = null;
/** The last `room` on this socket. After a gap, whole games may have gone by. */
let previous: Room | null = null;

export const socket = new ReconnectingSocket({
  opened: greet,
  received: (message) => batch(() => receive(message)),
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

export const chosenName = () => store.name.value.trim() || "Guest";

async function greet() {
  greetedAs = chosenName();
  previous = null;
  try {
    const token = store.token.value;
    await socket.ask({ type: "hello", protocol: 1, name: greetedAs, token, words: true });
    onGreeting?.resolve();
  } catch (error) {
    const { code, message } = error as Refusal;
    if (code === "offline") return;
    if (code === "bad_token") {
      store.token.value = null;
      toast("This server no longer knows you, so you start as a new player.");
      return greet();
    }
    if (code === "bad_message") store.name.value = ""; // or it would be refused for ever
    toast(sentence(message), "error");
    socket.reopen();
  }
}

export function connect() {
  store.connection.value = "connecting";
  socket.open();
}

/** Wait until the server knows us by the name last typed, which takes a new `hello`. */
export async function introduced() {
  if (store.connection.value === "online" && greetedAs === chosenName()) return;
  await new Promise<void>((resolve, reject) => {
    onGreeting = { resolve, reject };
    connect();
  });
}

export function forgetRoom() {
  previous = null;
  batch(() => {
    store.room.value = store.game.value = store.answered.value = null;
    store.talk.value = [];
  });
}

function receive(message: Message) {
  switch (message.type) {
    case "welcome":
      return onWelcome(message);
    case "room":
      return onRoom(message);
    case "state":
      return onState(message);
    case "chat":
      return onChat(message);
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
  store.token.value = welcome.token;
  store.bots.value = welcome.bots;
  store.answered.value = null;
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
  if (room.status === "waiting" || room.game_id !== store.room.value?.game_id) {
    store.game.value = null;
  }
  store.room.value = room;
  store.noticeOutsideRoom.value = "";
  witnessRoom(room, previous, (text) => socket.ask({ type: "entropy", text }));
  previous = room;
}

function onState(state: State) {
  const room = store.room.value;
  if (!room) return;
  const earlier = state.full ? null : store.game.value;
  // Without a prompt this is an estimate, shown only where having no clock would be a giveaway.
  const left = state.prompt?.ms_left ?? (room.clock && room.clock * 1000);
  store.game.value = {
    state,
    history: [...(earlier?.history ?? []), ...state.events],
    sentences: [...(earlier?.sentences ?? []), ...(state.words?.events ?? [])],
    deadline: left === null ? null : performance.now() + left,
  };
  witnessOpening(room, state);
}

function onNotice(text: string) {
  if (store.room.value) {
    addLine(null, text);
    toast(text);
  } else {
    store.noticeOutsideRoom.value = text;
  }
}

function onChat({ name, seat, text }: Chat) {
  addLine(name, text);
  const room = store.room.value;
  if (room && seat !== null && room.seats[seat]?.bot && store.game.value?.state.result) {
    store.remark.value = { name, text, gameId: room.game_id };
  }
}

function addLine(name: string | null, text: string) {
  const lines = store.talk.value;
  store.talk.value = [...lines, { id: (last(lines)?.id ?? 0) + 1, name, text }].slice(-LINES_KEPT);
}
