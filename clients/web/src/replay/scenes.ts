/** A moment of a finished game, as the tables want it and in words. */
import { type GameView, nameAt, type Scene } from "../games/table";
import type { GameReplay, ReplayStep } from "../protocol";
import type { Role } from "../types";

/** A seat, or someone with no seat who sees all or nothing of what is hidden. */
export type Viewer = number | "everything" | "spectator";

/** By seat, and empty in a game without roles. An aborted game's last table does not have them. */
export const rolesOf = ({ steps }: GameReplay): Role[] =>
  steps[0]?.privates.flatMap((own) => ("role" in own ? own.role : [])) ?? [];

export function sceneAt(replay: GameReplay, moves: number, viewer: Viewer) {
  const { game, steps, names, rules } = replay;
  const { table, privates, events } = steps[moves] as ReplayStep;
  const seat = typeof viewer === "number" ? viewer : null;
  const unmasked = viewer === "everything" && game === "avalon";
  return {
    state: {
      type: "state",
      game,
      seq: moves,
      seat,
      table: unmasked ? { ...table, roles: rolesOf(replay) } : table,
      private: seat === null ? null : privates[seat],
      events,
      full: false,
      prompt: null,
      result: moves === steps.length - 1 ? replay.result : null,
    },
    history: steps.slice(0, moves + 1).flatMap((step) => step.events),
    players: names.map((name) => ({ name })),
    rules,
  } as Scene;
}

/** Moves made in secret cause no event of their own, so the story passes over them. */
function secretMove({ move }: ReplayStep, shown: boolean) {
  switch (move?.type) {
    case "vote":
      return shown ? `votes to ${move.approve ? "approve" : "reject"}` : "votes";
    case "quest":
      return `plays a ${shown ? (move.success ? "success" : "fail") : "quest"} card`;
    case "throw":
      return shown ? `chooses ${move.choice}` : "chooses";
  }
}

/** What the last move did. */
export function caption(replay: GameReplay, moves: number, viewer: Viewer, view: GameView) {
  if (!moves) return "The start of the game.";
  const step = replay.steps[moves] as ReplayStep;
  const scene = sceneAt(replay, moves, viewer);
  const before = view.story(sceneAt(replay, moves - 1, viewer));
  const told = view.story(scene).slice(before.length);
  const shown = viewer === "everything" || viewer === step.seat;
  const secret = secretMove(step, shown);
  const mover = nameAt(scene.players, step.seat);
  const addsNothing = told.length > 0 && (!shown || step.move?.type === "throw");
  if (secret && !addsNothing) told.unshift(`${mover} ${secret}.`);
  if (step.assisted) told.push(`The move was made for ${mover}.`);
  return told.join(" ");
}
