/** What has been said in this room. */
import { computed, signal } from "@preact/signals";
import type { SpokenLine } from "../games/table";
import { onMessage } from "../net/session";
import { isRunning, membersOf, room } from "../net/store";
import type { Chat, ChatLog } from "../protocol";
import { stored } from "../storage";
import { latest } from "../table/liveGame";
import { last } from "../text";
import { channelInView, EVERYONE, offered, sideChannel } from "./channels";

export interface ChatLine {
  id?: number;
  text: string;
  /** Left out when the room itself speaks. */
  chat?: Partial<Chat>;
  /** What the server heard in it, in the game's words, if it was said in the game at hand. */
  heard?: string[];
  /** We can still take back what was heard in it. */
  retractable?: boolean;
  /** The moves made by then, if it was said in the game at hand. */
  at?: number | null;
  bot?: boolean;
}

type SaidLine = ChatLine & { id: number; chat?: Chat };

const LINES_KEPT = 1000;

const said = signal<SaidLine[]>([]);

/** The players whose talk this screen leaves out. Nobody else is told. */
export const hiddenPlayers = stored<string[]>("hidden-players", [], "sessionStorage");

const notHidden = computed(() =>
  said.value.filter(({ chat }) => !hiddenPlayers.value.includes(chat?.player ?? "")),
);

const isOfThisGame = (chat: Chat) => chat.game_id === room.value?.game_id;

/** Our latest line, if claims were heard in it and we may still speak where it was said. */
const retractable = computed(() => {
  const seat = room.value && isRunning(room.value) ? room.value.seat : null;
  const own = said.value.filter(({ chat }) => chat?.seat === seat && isOfThisGame(chat));
  const chat = seat === null ? undefined : last(own)?.chat;
  return chat?.heard?.length && offered.value.includes(chat.to ?? EVERYONE) ? chat : undefined;
});

function shown(line: SaidLine): SaidLine {
  const { chat } = line;
  if (!chat || !isOfThisGame(chat)) return line;
  return { ...line, at: chat.at, heard: chat.heard_words, retractable: chat === retractable.value };
}

/** Returns the lines to show. In a game with a side channel, only one other channel is shown. */
const linesShowing = (side?: string | false) =>
  notHidden.value
    .filter(({ chat }) => !sideChannel.value || !chat?.to || chat.to === side)
    .filter(({ chat }) => !chat?.to || isOfThisGame(chat)) // private lines go with their game
    .map(shown);

/** The lines that are safe to show or count where a neighbour can see the screen. */
export const lines = computed(() =>
  linesShowing(sideChannel.value?.open && sideChannel.value.channel),
);

export const linesInChat = computed(() => linesShowing(channelInView.value));

/** What the seats have said in this game, on any channel. */
export const talkOfGame = computed(() =>
  notHidden.value.flatMap(({ chat }): SpokenLine[] => {
    if (!chat || chat.seat === null || !isOfThisGame(chat)) return [];
    const claims = chat.claim ? [chat.claim] : (chat.heard ?? []);
    return [{ ...chat, claims, seat: chat.seat, at: chat.at ?? 0 }];
  }),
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

function lineOf(chat: Chat): SaidLine {
  const members = room.value ? membersOf(room.value) : [];
  const bot = members.some((member) => member.bot && member.player === chat.player);
  return { id: ++lastId, text: chat.text, chat, bot };
}

const noticeOf = ({ text }: { text: string }): SaidLine => ({ id: ++lastId, text });

/** Returns the talk so far, with the room's notices where they came in it. */
function linesOfLog({ lines, notices = [] }: ChatLog) {
  const noticesAt = (place: number) => notices.filter(({ after }) => after === place).map(noticeOf);
  const before = lines.flatMap((chat, place) => [...noticesAt(place), lineOf(chat)]);
  return [...before, ...noticesAt(lines.length)];
}

function add(line: SaidLine) {
  said.value = [...said.value, line].slice(-LINES_KEPT);
}

/** Marks a seat's latest line on a channel as one whose claims were taken back. */
function showRetracted({ seat, to, text }: Chat) {
  const alike = ({ chat }: SaidLine) =>
    chat?.heard?.length && chat.seat === seat && chat.to === to && chat.text === text;
  const withdrawn = last(said.value.filter(alike));
  said.value = said.value.map((line) =>
    line.chat && line === withdrawn
      ? { ...line, chat: { ...line.chat, heard: [], heard_words: [], retracted: true } }
      : line,
  );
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
    said.value = [];
  }
  if (message.type === "chat_log") {
    said.value = linesOfLog(message);
    lastRead.value = lastId;
  }
  if (message.type === "chat") onChat(message);
  if (message.type === "retracted") showRetracted(message.line);
  if (message.type === "notice" && room.value) add(noticeOf(message));
});
