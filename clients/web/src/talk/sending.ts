/** Sends chat lines and claims, and holds the draft and the seat that a claim is about. */
import { computed, signal } from "@preact/signals";
import { send } from "../net/actions";
import { allowed, channel, chooseChannel, EVERYONE, sideChannel } from "./channels";
import type { Claim } from "./claims";
import { draftKeyOf, drafts } from "./drafts";

const draftKey = computed(() => draftKeyOf(channel.value));

export const draft = computed(() => drafts.value[draftKey.value] ?? "");

export function setDraft(text: string, key = draftKey.value) {
  const { [key]: _, ...others } = drafts.value;
  drafts.value = text ? { ...others, [key]: text } : others;
}

/** Words meant for everyone come along to the new channel, but a whisper's stay behind. */
export function switchChannel(name: string) {
  const [text, key, wasPublic] = [draft.value, draftKey.value, channel.value === EVERYONE];
  chooseChannel(name);
  if (!wasPublic || draft.value) return;
  setDraft("", key);
  setDraft(text);
}

/** The seat that was touched, while the claims about it are on offer. */
export const touchedSeat = signal<number | null>(null);

export function touchSeat(seat: number | null) {
  touchedSeat.value = seat;
}

/** Whether we only seem to have this channel, so that a neighbour cannot tell who really has. */
const isDecoy = (to: string) => to === sideChannel.value?.channel && !allowed.value.includes(to);

/** The channel is always named, so that a line is refused rather than heard by the wrong people. */
export function say(line: { text?: string; claim?: Claim }) {
  const to = channel.value;
  chooseChannel(to); // which brings its lines into view
  return send({ type: "chat", ...line, to, ...(isDecoy(to) && { decoy: true }) });
}

export async function sendDraft() {
  const [text, key] = [draft.value, draftKey.value];
  if (!text.trim()) return;
  const said = say({ text }); // first, since the draft may be what holds the channel
  setDraft("", key);
  if (!(await said)) setDraft(`${text} ${drafts.value[key] ?? ""}`.trim(), key);
}

/** Takes back what was heard in our latest line. */
export const retract = () => send({ type: "retract" });
