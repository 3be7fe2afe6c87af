/** Sends chat lines and claims, and holds the draft and the seat that a claim is about. */
import { signal } from "@preact/signals";
import { send } from "../net/actions";
import { scene } from "../room/scene";
import { stored } from "../storage";
import { allowed, channel, sideChannel } from "./channels";
import { type Claim, claimLabel } from "./claims";
import { sayToNobody } from "./lines";

export const draft = stored("draft", "", "sessionStorage");

/** The seat that was touched, while the claims about it are on offer. */
export const touchedSeat = signal<number | null>(null);

export function touchSeat(seat: number | null) {
  touchedSeat.value = seat;
}

/** The channel is always named, so that a line is refused rather than heard by the wrong people. */
export async function say(line: { text?: string; claim?: Claim }) {
  const to = channel.value;
  if (to !== sideChannel.value?.channel || allowed.value.includes(to)) {
    return send({ type: "chat", ...line, to });
  }
  const { players = [], state } = scene.value ?? {};
  const text = line.text ?? (line.claim ? claimLabel(line.claim, players) : "");
  const name = players[state?.seat ?? -1]?.name ?? "";
  sayToNobody({ type: "chat", name, seat: null, text, claim: line.claim, to });
  return true;
}

export async function sendDraft(claim?: Claim) {
  const text = draft.value;
  if (!text.trim()) return;
  draft.value = "";
  if (!(await say({ text, claim }))) draft.value = `${text} ${draft.value}`.trim();
}
