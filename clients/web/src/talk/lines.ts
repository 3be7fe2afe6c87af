/** What has been said in this room. */
import { signal } from "@preact/signals";
import { onMessage } from "../net/session";
import { room } from "../net/store";
import type { Chat } from "../protocol";
import { stored } from "../storage";
import { latest } from "../table/latest";

export interface Line {
  id: number;
  text: string;
  /** Left out when the room itself speaks. */
  chat?: Chat;
  bot?: boolean;
}

const LINES_KEPT = 1000;

export const lines = signal<Line[]>([]);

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

function lineOf(chat: Chat): Line {
  const members = [...(room.value?.seats ?? []), ...(room.value?.spectators ?? [])];
  const bot = members.some((member) => member?.bot && member.player === chat.player);
  return { id: ++lastId, text: chat.text, chat, bot };
}

function add(line: Line) {
  lines.value = [...lines.value, line].slice(-LINES_KEPT);
}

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
    lines.value = [];
  }
  if (message.type === "chat_log") {
    lines.value = message.lines.map(lineOf);
    lastRead.value = lastId;
  }
  if (message.type === "chat") onChat(message);
  if (message.type === "notice" && room.value) add({ id: ++lastId, text: message.text });
});
