/** How strong a bot "Play now" seats: easy until the player has won, unless they choose. */
import { computed } from "@preact/signals";
import { onMessage } from "../net/session";
import { offerOf } from "../setup/setup";
import { playerScope, stored } from "../storage";
import type { Level } from "../types";

export const chosenLevel = stored<Level | null>("level", null);
const hasWon = stored("has-won", false, playerScope);

export const level = computed(() => chosenLevel.value ?? (hasWon.value ? "medium" : "easy"));

onMessage((message) => {
  if (message.type !== "state" || message.seat === null) return;
  const own = message.outcome?.seats[message.seat];
  // A side's win may be the work of its bots.
  const social = offerOf(message.game)?.claims.length;
  if (own?.verdict === "won" && !own.by_forfeit && !social) hasWon.value = true;
});
