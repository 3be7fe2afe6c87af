import type { DuelState } from "../../protocol";
import type { Choice } from "../../types";

export const ORACLE = 1;

export const CHOICES: Record<DuelState["game"], Choice[]> = {
  rps: ["rock", "paper", "scissors"],
  oracle: ["left", "right"],
};

const BEATEN_BY: Partial<Record<Choice, Choice>> = {
  rock: "paper",
  paper: "scissors",
  scissors: "rock",
};

/** The seat that wins a round of either game, or null for a draw. */
export function winnerOf([first, second]: Choice[]) {
  if (!first || !BEATEN_BY[first]) return first === second ? ORACLE : 1 - ORACLE;
  if (first === second) return null;
  return BEATEN_BY[first] === second ? 1 : 0;
}
