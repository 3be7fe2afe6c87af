import type { Words } from "../protocol";
import { gameLog } from "./table";

const MOST_LINES = 4;

/** The last few moves in words. The CSS decides how many lines are in view. */
export function RecentMoves({ words, opening }: { words: Words; opening?: string }) {
  const log = gameLog(words);
  return (
    <div class="recent" aria-live="polite">
      {!log.length && opening && <p>{opening}</p>}
      {[...log.entries()].slice(-MOST_LINES).map(([at, { text }]) => (
        <p key={at} style={{ order: -at }}>
          {text}
        </p>
      ))}
    </div>
  );
}
