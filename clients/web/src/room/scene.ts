/** The live game, as the tables want it. */
import { computed } from "@preact/signals";
import { type Player, type Scene, wordsWithNames } from "../games/table";
import { answered, game, isRunning, room } from "../net/store";
import type { Occupant, Spectator, Words } from "../protocol";

export const asPlayer = (member: Spectator | Occupant): Player => ({
  name: member.name,
  bot: member.bot,
  away: !member.connected,
  standIn: "stand_in" in member && member.stand_in,
});

export const scene = computed((): Scene | null => {
  if (!room.value || !game.value) return null;
  const { lineup, seats, rules } = room.value;
  const running = isRunning(room.value);
  // After a game its seats may have changed hands, but its names have not.
  const players = lineup.map((name, seat): Player => {
    const occupant = seats[seat];
    if (occupant && running) return asPlayer(occupant);
    return { name, bot: occupant?.name === name && occupant.bot };
  });
  const { state, history, sentences } = game.value;
  // The page asks for words when it says hello, so every state has them.
  const words = wordsWithNames({ ...(state.words as Words), events: sentences }, players);
  const open = running && state.prompt?.id !== answered.value;
  return { state: open ? state : { ...state, prompt: null }, history, words, players, rules };
});
