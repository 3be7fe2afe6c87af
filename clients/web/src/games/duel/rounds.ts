import type { OracleState, RpsState, Throw } from "../../protocol";

export type DuelState = RpsState | OracleState;
export type DuelChoice = Throw["choice"];

export const ORACLE = 1;

export const choicesIn = (game: string): DuelChoice[] =>
  game === "oracle" ? ["left", "right"] : ["rock", "paper", "scissors"];

const BEATEN_BY: Partial<Record<DuelChoice, DuelChoice>> = {
  rock: "paper",
  paper: "scissors",
  scissors: "rock",
};

/** The seat that wins a round of either game, or null for a draw. */
export function winnerOf([first, second]: DuelChoice[]) {
  if (!first || !BEATEN_BY[first]) return first === second ? ORACLE : 1 - ORACLE;
  if (first === second) return null;
  return BEATEN_BY[first] === second ? 1 : 0;
}
