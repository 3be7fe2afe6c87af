/** Builds the scene, the name and the caption of one position of a finished game. */
import { nameAt, type Scene, withNames, wordsWithNames } from "../games/table";
import type { GameReplay, ReplayStep, StepWords } from "../protocol";
import { capital, sentence } from "../text";

/** A seat, or someone with no seat who sees all or nothing of what is hidden. */
export type Viewer = number | "everything" | "spectator";

/** The props of whatever shows or changes the position in a replay. */
export interface ReplayPosition {
  replay: GameReplay;
  /** How many moves have been made. */
  moves: number;
  onSeek(moves: number): void;
}

/** A replay, and which of its seats were bots. */
export type ReplayWithBots = GameReplay & { bots?: boolean[] };

/** Who had each seat for a move. `bots` is of those who finished the game. */
const playersOf = ({ names, bots, steps }: ReplayWithBots, moves: number) =>
  (steps[moves]?.names ?? names).map((name, seat) => ({
    name,
    bot: name === names[seat] && bots?.[seat],
  }));

/** A replay's layout has a row of `hand` for each seat, under that seat's name. */
function layoutFor(layout: StepWords["layout"], viewer: Viewer) {
  if (!layout || viewer === "everything") return layout;
  return { ...layout, hand: layout.hand.filter(({ label }) => label === `{${viewer}}`) };
}

export function sceneAt(replay: GameReplay, moves: number, viewer: Viewer): Scene {
  const { game, steps, rules } = replay;
  const { table, privates, events, words } = steps[moves] as ReplayStep;
  const seat = typeof viewer === "number" ? viewer : null;
  const over = moves === steps.length - 1;
  const soFar = steps.slice(0, moves + 1);
  const players = playersOf(replay, moves);
  const seen = {
    table: words.table,
    private: words.privates[seat ?? -1] ?? [],
    events: soFar.flatMap((step) => step.words.events),
    moves: [],
    ms: [],
    ms_left: null,
    assisted: [],
    channels: [],
    roles: [],
    layout: layoutFor(words.layout, viewer),
    ending: over ? replay.ending : null,
    outcome: over ? replay.outcome_words : null,
  };
  return {
    state: {
      type: "state",
      game,
      seq: moves,
      seat,
      table,
      private: privates[seat ?? -1] ?? null,
      events,
      full: false,
      prompt: null,
      result: over ? replay.result : null,
      outcome: over ? replay.outcome : null,
    },
    history: soFar.flatMap((step) => step.events),
    words: wordsWithNames(seen, players),
    players,
    rules,
    replayed: true,
  };
}

/** A type of move is taken to be secret if it can be made without the table being told. */
const isSecret = ({ steps }: GameReplay, { move }: ReplayStep) =>
  steps.some((step) => step.move?.type === move?.type && !step.words.events.some(Boolean));

export const stepUnit = ({ unit = "move" }: GameReplay) => unit;

/** Returns the number of the move or round that the last of so many `moves` belongs to. */
export const stepNumber = ({ steps }: GameReplay, moves: number) => steps[moves]?.number ?? moves;

export const stepName = (replay: GameReplay, moves: number) =>
  `${capital(stepUnit(replay))} ${stepNumber(replay, moves)}`;

/** What the last move did. */
export function caption(replay: GameReplay, moves: number, viewer: Viewer) {
  if (!moves) return "The start of the game.";
  const step = replay.steps[moves] as ReplayStep;
  const players = playersOf(replay, moves);
  const mover = nameAt(players, step.seat);
  const told = step.words.events.filter(Boolean).map((line) => withNames(line, players));
  if (isSecret(replay, step) && (viewer === "everything" || viewer === step.seat)) {
    told.unshift(`${mover}: ${sentence(withNames(step.words.move ?? "", players))}`);
  }
  if (!told.length) told.push(`${mover} moves in secret.`);
  if (step.assisted) told.unshift(`The clock or a stand-in moved for ${mover}.`);
  return told.join(" ");
}
