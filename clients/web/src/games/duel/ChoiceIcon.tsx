import type { DuelChoice } from "./rounds";

// A filled body, and the lines drawn over it.
const DRAWINGS: Record<DuelChoice, [body: string, lines: string]> = {
  rock: ["M6 30l5-15 14-7 13 7 5 16-9 9H14z", "M11 15l9 8 18-8M20 23l-6 17M20 23l14 17"],
  paper: ["M11 5h18l9 9v29H11z", "M29 5v9h9M17 22h15M17 29h15M17 36h9"],
  scissors: [
    "M8 37a6 6 0 1012 0 6 6 0 10-12 0zM28 37a6 6 0 1012 0 6 6 0 10-12 0z",
    "M17 32L35 5M31 32L13 5",
  ],
  left: ["M5 24L23 7v10h20v14H23v10z", ""],
  right: ["M43 24L25 7v10H5v14h20v10z", ""],
};

export function ChoiceIcon({ choice }: { choice: DuelChoice }) {
  const [body, lines] = DRAWINGS[choice];
  return (
    <svg class="choice-icon" viewBox="0 0 48 48" aria-hidden="true">
      <path d={body} />
      <path d={lines} fill="none" />
    </svg>
  );
}
