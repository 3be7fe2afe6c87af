import { useLayoutEffect, useState } from "preact/hooks";

const STEP_MS = 1200;

export interface Playback {
  /** How many moves have been made, from 0 to `end`. */
  moves: number;
  end: number;
  playing: boolean;
  seek(moves: number): void;
  toggle(): void;
}

function useKeys({ moves, end, seek, toggle }: Playback) {
  useLayoutEffect(() => {
    const onKey = (event: KeyboardEvent) => {
      const target = event.target as Element;
      if (event.ctrlKey || event.metaKey || event.altKey) return;
      if (target.closest("input[type=text], select, dialog, .grid")) return;
      const to = { ArrowLeft: moves - 1, ArrowRight: moves + 1, Home: 0, End: end }[event.key];
      if (to !== undefined) seek(to);
      else if (event.key === " " && !target.closest("button, summary")) toggle();
      else return;
      event.preventDefault();
    };
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  });
}

/** Holds the position in a replay, which its controls, the keyboard or a timer can change. */
export function usePlayback(end: number): Playback {
  const [{ moves, playing }, set] = useState({ moves: 0, playing: false });
  useLayoutEffect(() => {
    if (!playing) return;
    const timer = setTimeout(() => set({ moves: moves + 1, playing: moves + 1 < end }), STEP_MS);
    return () => clearTimeout(timer);
  }, [moves, playing, end]);
  const playback = {
    moves,
    end,
    playing,
    seek: (to: number) => set({ moves: Math.max(0, Math.min(end, to)), playing: false }),
    toggle: () => set({ moves: moves < end ? moves : 0, playing: !playing && end > 0 }),
  };
  useKeys(playback);
  return playback;
}
