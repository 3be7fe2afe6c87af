/** People count a game in rounds where everyone chooses at once, and otherwise in moves, from 1. */
import type { GameReplay, ReplayStep } from "../protocol";
import { capital } from "../text";

const endsRound = ({ events }: ReplayStep) => events.some(({ type }) => type === "round");

export const stepUnit = ({ steps }: GameReplay) => (steps.some(endsRound) ? "round" : "move");

/** The number of the move or round that the last of so many `moves` belongs to. */
export const stepNumber = (replay: GameReplay, moves: number) =>
  moves && stepUnit(replay) === "round"
    ? replay.steps.slice(0, moves).filter(endsRound).length + 1
    : moves;

export const stepName = (replay: GameReplay, moves: number) =>
  `${capital(stepUnit(replay))} ${stepNumber(replay, moves)}`;
