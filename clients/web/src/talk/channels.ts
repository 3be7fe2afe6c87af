/** Where a line can go, and which channel is chosen. */
import { computed } from "@preact/signals";
import { viewOf } from "../games/registry";
import { isRunning, room } from "../net/store";
import { stored } from "../storage";
import { latest } from "../table/liveGame";
import { draftKeyOf, drafts } from "./drafts";

export const EVERYONE = "all";

/** Where the server lets us speak now, the default first. */
export const allowed = computed(() => latest.value?.state.words.channels ?? [EVERYONE]);

export const sideChannel = computed(() => {
  const state = room.value && isRunning(room.value) && latest.value?.state;
  return state ? viewOf(state.game).sideChannel?.(state) : undefined;
});

/** The channels to choose from, the default first. */
export const offered = computed(() => {
  if (!sideChannel.value) return allowed.value;
  const { channel, open } = sideChannel.value;
  return open ? [channel] : [EVERYONE, channel];
});

// A choice lapses with the game or its period, or when the offer changes, as at a player's death.
// It outlasts a reload, or the next line of a whisper would go to everyone.
const context = computed(() => `${latest.value?.id} ${offered.value} ${sideChannel.value?.period}`);
const chosen = stored<{ name: string; context: string } | null>("channel", null, "sessionStorage");

const choice = computed(() => (chosen.value?.context === context.value ? chosen.value.name : null));

/** Where the next line goes. Without a choice, a half-written whisper stays one. */
export const channel = computed(() => {
  const side = sideChannel.value;
  const whispering = side && (side.usual || drafts.value[draftKeyOf(side.channel)]);
  return choice.value ?? (whispering ? side.channel : (offered.value[0] ?? EVERYONE));
});

/** Whose lines the chat shows. Whispers wait to be asked for, since a neighbour may be looking. */
export const channelInView = computed(() => choice.value ?? offered.value[0] ?? EVERYONE);

export function chooseChannel(name: string) {
  chosen.value = { name, context: context.value };
}

export function forgetChannel() {
  chosen.value = null;
}
