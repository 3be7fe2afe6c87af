/** Builds the scene for the live game, as far as it has been shown. */
import { computed } from "@preact/signals";
import { type Player, type Scene, wordsWithNames } from "../games/table";
import { isRunning, room } from "../net/store";
import type { Occupant, Spectator } from "../protocol";
import { answered, latest } from "../table/liveGame";
import { behind, shown } from "../table/pace";

export const asPlayer = (member: Spectator | Occupant): Player => ({
  name: member.name,
  bot: member.bot,
  away: !member.connected,
  standIn: "stand_in" in member && member.stand_in,
});

export const scene = computed((): Scene | null => {
  const game = latest.value;
  if (!room.value || !game || !shown.value || game.id !== room.value.game_id) return null;
  const { lineup, seats, rules } = room.value;
  const running = isRunning(room.value);
  // After a game its seats may have changed hands, but its names have not.
  const players = lineup.map((name, seat): Player => {
    const occupant = seats[seat];
    if (occupant && running) return asPlayer(occupant);
    return { name, bot: occupant?.name === name && occupant.bot };
  });
  const { state, events } = shown.value;
  const soFar = {
    ...state.words,
    events: game.sentences.slice(0, events),
    assisted: game.assists.filter(({ at }) => at < events || !behind.value),
  };
  const open = running && !behind.value && state.prompt?.id !== answered.value;
  return {
    state: open ? state : { ...state, prompt: null },
    history: game.history.slice(0, events),
    words: wordsWithNames(soFar, players),
    players,
    rules,
    behind: behind.value,
    sending: running && game.state.prompt?.id === answered.value,
  };
});
