/** Tells the room's game aloud and in subtitles. */
import { signal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { durationMs, type Line, type Say, SpeechQueue } from "./queue";
import { followRoom } from "./script";
import { awaitsGesture, obstacle, speak, unlock } from "./synthesis";

export { awaitsGesture, obstacle };

const SUBTITLE_LINGERS_MS = 3_000;

/** The line being said or just said. It runs with no voice too. */
export const subtitle = signal<Line | null>(null);

let aloud = false;
let hush: (() => void) | null = null;
let fading: number | undefined;

const say: Say = (line, done) => {
  clearTimeout(fading);
  subtitle.value = line;
  hush = aloud ? speak(line, done) : null;
  const reading = hush ? undefined : setTimeout(done, durationMs(line.text));
  return () => {
    hush?.();
    clearTimeout(reading);
    fading = setTimeout(() => (subtitle.value = null), SUBTITLE_LINGERS_MS);
  };
};

/** Follows the room in subtitles, until the returned function is called. */
export const narrate = () => followRoom(new SpeechQueue(say));

/** Gives the subtitles a voice, until the returned function is called. */
export function speakAloud() {
  aloud = true;
  addEventListener("click", unlock);
  addEventListener("keydown", unlock);
  return () => {
    aloud = false;
    hush?.();
    removeEventListener("click", unlock);
    removeEventListener("keydown", unlock);
  };
}

/** Follows the room while a component lasts. With `on` false there are only subtitles. */
export function useSpeech(on: boolean) {
  useEffect(() => (on ? speakAloud() : undefined), [on]);
  useEffect(narrate, []);
}
