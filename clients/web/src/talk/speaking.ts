/** Saying things: the draft, the channel and the seat being spoken of. */
import { computed, signal } from "@preact/signals";
import { send } from "../net/actions";
import { stored } from "../storage";
import { latest } from "../table/latest";
import type { Claim } from "./claims";

export const EVERYONE = "all";

export const draft = stored("draft", "", "sessionStorage");

/** The seat that was touched, while the claims about it are on offer. */
export const touchedSeat = signal<number | null>(null);

export function touchSeat(seat: number | null) {
  touchedSeat.value = seat;
}

/** Where we may speak now, the default first. */
export const channels = computed(() => latest.value?.state.words.channels ?? [EVERYONE]);
export const chosenChannel = signal<{ name: string; gameId?: string | null } | null>(null);
export const channel = computed(() => {
  const { name = "", gameId } = chosenChannel.value ?? {};
  const holds = gameId === latest.value?.id && channels.value.includes(name);
  return holds ? name : (channels.value[0] ?? EVERYONE);
});

/** The channel is always named, so that a line is refused rather than heard by the wrong people. */
export const say = (line: { text?: string; claim?: Claim }) =>
  send({ type: "chat", ...line, to: channel.value });

export async function sendDraft(claim?: Claim) {
  const text = draft.value;
  if (!text.trim()) return;
  draft.value = "";
  if (!(await say({ text, claim }))) draft.value = `${text} ${draft.value}`.trim();
}
