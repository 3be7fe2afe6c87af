/** Names a point in a replay by the server's numbers, which count moves or rounds. */
import type { GameReplay } from "../protocol";
import { capital } from "../text";

export const stepUnit = ({ unit = "move" }: GameReplay) => unit;

/** Returns the number of the move or round that the last of so many `moves` belongs to. */
export const stepNumber = ({ steps }: GameReplay, moves: number) => steps[moves]?.number ?? moves;

export const stepName = (replay: GameReplay, moves: number) =>
  `${capital(stepUnit(replay))} ${stepNumber(replay, moves)}`;
