/** The ready check: in a game with secret roles, no clock runs until each person has seen theirs. */
import { computed } from "@preact/signals";
import { send } from "../net/actions";
import { room } from "../net/store";

/** Whether the table is waiting for this player to see their role. */
export const awaitsMe = computed(() => !!room.value?.unready?.includes(room.value.seat ?? -1));

/** Tells the table that this player has seen their role, if it is waiting for that. */
export function roleSeen() {
  if (awaitsMe.value) send({ type: "ready" });
}
