/** Says lines through the browser's own voices, and knows why it cannot. */
import { computed, signal } from "@preact/signals";
import { cast, usableVoices } from "./casting";
import type { Line } from "./queue";

const synthesis: SpeechSynthesis | undefined = window.speechSynthesis;

// Some engines obey markup in a text, and some read direction marks aloud.
const NOT_FOR_A_VOICE = /[<>[\]\u2066-\u2069]/g;

const voices = signal<SpeechSynthesisVoice[]>([]);
const findVoices = () => {
  voices.value = usableVoices(synthesis?.getVoices() ?? []);
};
findVoices();
if (synthesis) synthesis.onvoiceschanged = findVoices;

/** Whether the page has had the gesture that a browser wants before it speaks. */
const touched = signal(navigator.userActivation?.hasBeenActive ?? false);

/** Whether a click is all that speech lacks. */
export const awaitsGesture = computed(() => voices.value.length > 0 && !touched.value);

/** Why nothing can be heard, as a sentence, or "". */
export const obstacle = computed(() => {
  if (!synthesis) return "This browser cannot speak. Try Chrome, Edge or Safari.";
  if (!voices.value.length) {
    return "This browser has no voice of its own. Try another, or add one in the system's settings.";
  }
  return touched.value ? "" : "Click or tap this page to hear it speak.";
});

let unlocked = false;

/** To be called in a gesture. Safari speaks later only if it has once spoken in one. */
export function unlock() {
  findVoices();
  touched.value = true;
  unlocked ||= !!speak({ kind: "event", text: "" }, () => {});
}

/** Starts a line if it can, and returns a function that stops it. A failed line never ends. */
export function speak({ text, speaker }: Line, onEnd: () => void) {
  if (!synthesis || obstacle.peek()) return null;
  const utterance = new SpeechSynthesisUtterance(text.replace(NOT_FOR_A_VOICE, " "));
  const manner = cast(voices.peek(), speaker?.seat);
  // Android chooses its voice by `lang` alone.
  Object.assign(utterance, manner, { lang: manner.voice?.lang });
  let ended = false;
  utterance.onend = () => {
    ended = true;
    onEnd();
  };
  utterance.onerror = ({ error }) => {
    if (error === "not-allowed") touched.value = unlocked = false;
  };
  synthesis.speak(utterance);
  return () => {
    utterance.onend = null; // holding it also keeps it from being collected before it ends
    if (!ended) synthesis.cancel();
  };
}
