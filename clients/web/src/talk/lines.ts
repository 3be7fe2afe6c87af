/** What has been said in this room. */
import { computed, signal } from "@preact/signals";
import type { SpokenLine } from "../games/table";
import { onMessage } from "../net/session";
import { membersOf, room } from "../net/store";
import type { Chat } from "../protocol";
import { stored } from "../storage";
import { latest } from "../table/liveGame";
import { channel, sideChannel } from "./channels";

export interface ChatLine {
  id?: number;
  text: string;
  /** Left out when the room itself speaks. */
  chat?: Pick<Chat, "name" | "claim" | "to">;
  /** The moves made by then, if it was said in the game at hand. */
  at?: number | null;
  bot?: boolean;
}

type HeardLine = ChatLine & { id: number; chat?: Chat };

const LINES_KEPT = 1000;

const heard = signal<HeardLine[]>([]);

const isOfThisGame = (chat: Chat) => chat.game_id === room.value?.game_id;

/** Returns the lines to show. In a game with a side channel, only one other channel is shown. */
const linesShowing = (shown?: string | false) =>
  heard.value
    .filter(({ chat }) => !sideChannel.value || !chat?.to || chat.to === shown)
    .map((line) => ({ ...line, at: line.chat && isOfThisGame(line.chat) ? line.chat.at : null }));

/** The lines that are safe to show or count where a neighbour can see the screen. */
export const lines = computed(() =>
  linesShowing(sideChannel.value?.open && sideChannel.value.channel),
);

export const linesInChat = computed(() => linesShowing(channel.value));

/** What the seats have said in this game, on any channel. */
export const talkOfGame = computed(() =>
  heard.value.flatMap(({ chat }): SpokenLine[] =>
    chat && chat.seat !== null && isOfThisGame(chat)
      ? [{ ...chat, seat: chat.seat, at: chat.at ?? 0 }]
      : [],
  ),
);

/** The id of the last line that was in view, or was said before this page came. */
export const lastRead = signal(0);

/** What a bot said of the game that just ended. The room's lines do not say which game that was. */
export const remark = stored<{ name: string; text: string; gameId: string | null } | null>(
  "remark",
  null,
  "sessionStorage",
);

let lastId = 0;
let roomCode = "";

function lineOf(chat: Chat): HeardLine {
  const members = room.value ? membersOf(room.value) : [];
  const bot = members.some((member) => member.bot && member.player === chat.player);
  return { id: ++lastId, text: chat.text, chat, bot };
}

function add(line: HeardLine) {
  heard.value = [...heard.value, line].slice(-LINES_KEPT);
}

/** Shows a line as if it had been sent, for someone who only seems to have its channel. */
export const sayToNobody = (chat: Chat) => add(lineOf(chat));

function onChat(chat: Chat) {
  const line = lineOf(chat);
  add(line);
  if (line.bot && latest.value?.state.result) {
    remark.value = { name: chat.name, text: chat.text, gameId: latest.value.id };
  }
}

onMessage((message) => {
  if (message.type === "room" && message.code !== roomCode) {
    roomCode = message.code;
    heard.value = [];
  }
  if (message.type === "chat_log") {
    heard.value = message.lines.map(lineOf);
    lastRead.value = lastId;
  }
  if (message.type === "chat") onChat(message);
  if (message.type === "notice" && room.value) add({ id: ++lastId, text: message.text });
});
