import type { Outcome } from "../protocol";

/** Marks a seat that won or forfeited a finished game. */
export function VerdictTag({ outcome, seat }: { outcome?: Outcome | null; seat: number }) {
  const verdict = outcome?.seats[seat]?.verdict;
  if (verdict === "forfeited") return <span class="tag warn">forfeit</span>;
  return verdict === "won" ? <span class="tag won">winner</span> : null;
}
