import { useState } from "preact/hooks";
import { useKeys, useTimeout } from "../ui/hooks";

const STEP_MS = 1200;

/**
 * Holds the position in a replay, which its controls, the keyboard or a timer can change.
 * `moves` is how many moves have been made, from 0 to `end`.
 */
export function usePlayback(end: number) {
  const [{ moves, playing }, set] = useState({ moves: 0, playing: false });
  const seek = (to: number) => set({ moves: Math.max(0, Math.min(end, to)), playing: false });
  const toggle = () => set({ moves: moves < end ? moves : 0, playing: !playing && end > 0 });
  const advance = () => set({ moves: moves + 1, playing: moves + 1 < end });
  useTimeout(playing && advance, STEP_MS, moves);
  useKeys((event, target) => {
    if (target.closest("input[type=text], select, dialog, .scroll-table")) return;
    const to = { ArrowLeft: moves - 1, ArrowRight: moves + 1, Home: 0, End: end }[event.key];
    if (to !== undefined) seek(to);
    else if (event.key === " " && !target.closest("button, summary")) toggle();
    else return;
    event.preventDefault();
  });
  return { moves, end, playing, seek, toggle };
}
