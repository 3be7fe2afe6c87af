/** The live game, as the tables want it. */
import { computed } from "@preact/signals";
import type { Player, Scene } from "../games/table";
import { answered, game, isRunning, room } from "../net/store";
import type { Occupant, Spectator } from "../protocol";

export const asPlayer = (member: Spectator | Occupant): Player => ({
  name: member.name,
  bot: member.bot,
  away: !member.connected,
  standIn: "stand_in" in member && member.stand_in,
});

export const scene = computed(() => {
  if (!room.value || !game.value) return null;
  const { lineup, seats, rules } = room.value;
  const running = isRunning(room.value);
  // After a game its seats may have changed hands, but its names have not.
  const players = lineup.map((name, seat): Player => {
    const occupant = seats[seat];
    if (occupant && running) return asPlayer(occupant);
    return { name, bot: occupant?.name === name && occupant.bot };
  });
  const { state, history } = game.value;
  const open = running && state.prompt?.id !== answered.value;
  return { state: open ? state : { ...state, prompt: null }, history, players, rules } as Scene;
});
