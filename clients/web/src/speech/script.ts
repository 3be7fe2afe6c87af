/** Turns the room's messages into lines to say, each when the table has shown what it tells of. */
import { effect } from "@preact/signals";
import { withNames } from "../games/table";
import { onMessage } from "../net/session";
import { membersOf, room } from "../net/store";
import type { Chat } from "../protocol";
import { headline } from "../room/Outcome";
import { latest } from "../table/liveGame";
import { behind, type LiveGame, shown } from "../table/pace";
import { hiddenPlayers } from "../talk/lines";
import { sentence } from "../text";
import { introduction } from "./introduction";
import type { Line } from "./queue";
import { withShortNames } from "./shortNames";

/** An event shown for less, such as each draw of a general market, is not worth a line. */
const FLEETING_MS = 500;

/** A line, and how many of the game's events must have been shown before it. */
type Cue = Line & { after: number };

/** Returns what to say of the game's phase. It begins once everybody has seen their role. */
const phaseOf = ({ state }: LiveGame) =>
  room.peek()?.unready?.length ? "Everyone, look at your role." : state.words.phase_call;

/** Returns the lines for a new state. It reads no private words and no prompt. */
function narration({ state, history }: LiveGame, earlier: LiveGame | null, newPhase?: string) {
  const { events, calls, ms, ending, outcome } = state.words;
  const { lineup = [], rules = {} } = room.peek() ?? {};
  const players = lineup.map((name) => ({ name }));
  const first = history.length - events.length;
  const isHistory = state.full && (state.seq > 0 || earlier);
  const cues = (isHistory ? [] : events).map((text, at): Cue => {
    const call = calls?.[at];
    const after = first + at + 1;
    if (call) return { kind: "call", text: call, after };
    return { kind: "event", text: (ms[at] ?? 0) < FLEETING_MS ? "" : text, after };
  });
  if (newPhase) cues.push({ kind: "phase", text: newPhase, after: history.length });
  const here = room.peek();
  if (newPhase && here?.unready?.length) {
    // It ranks as talk, so that it gives way as soon as the game begins.
    cues.push({ kind: "talk", text: introduction(here, state.words), after: history.length });
  }
  if (outcome && earlier && !earlier.state.outcome) {
    const whoWon = headline({ state, history, words: state.words, players, rules });
    const text = `${sentence(whoWon)} ${ending ?? ""}`.trim();
    cues.push({ kind: "result", text, after: history.length });
  }
  return cues.map((cue) => ({ ...cue, text: withNames(cue.text, players) }));
}

/** Returns a line of chat if a bot said it to everybody. People can speak for themselves. */
function botTalk({ name, player, seat, text, to, decoy }: Chat): Cue[] {
  const here = room.peek();
  const bot = here && membersOf(here).find((member) => member.bot && member.player === player);
  if (!bot || to || decoy || hiddenPlayers.peek().includes(bot.player)) return [];
  const speaker = { name, seat: seat ?? membersOf(here).indexOf(bot) };
  return [{ kind: "talk", text, speaker, after: latest.peek()?.history.length ?? 0 }];
}

function isDue({ kind, after }: Cue) {
  return !behind.peek() || (kind !== "result" && after <= (shown.peek()?.events ?? 0));
}

let onChat: ((chat: Chat) => void) | null = null;
onMessage((message) => message.type === "chat" && onChat?.(message));

/** Passes each new line to `listener`, until the returned function is called. */
export function followRoom(listener: { add(line: Line): void; clear(): void }) {
  let cues: Cue[] = [];
  let earlier = latest.peek();
  let phase = earlier ? phaseOf(earlier) : undefined;
  function release(added: Cue[]) {
    const names = room.peek()?.lineup ?? [];
    for (const cue of added) {
      if (cue.text) cues.push({ ...cue, text: withShortNames(cue.text, names) });
    }
    while (cues[0] && isDue(cues[0])) listener.add(cues.shift() as Cue);
  }
  onChat = (chat) => release(botTalk(chat));
  const stop = effect(() => {
    const game = latest.value;
    if (earlier && game?.id !== earlier.id) {
      [cues, earlier, phase] = [[], null, undefined];
      listener.clear();
    }
    if (!game || !shown.value) return;
    if (game === earlier) return release([]);
    const now = phaseOf(game);
    release(narration(game, earlier, now === phase ? undefined : now));
    [earlier, phase] = [game, now];
  });
  return () => {
    onChat = null;
    stop();
    listener.clear();
  };
}
