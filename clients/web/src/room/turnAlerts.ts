/** Alerts a player to their turn by sound, vibration, the page's title and a notification. */
import { useEffect, useRef } from "preact/hooks";
import { notifyIfHidden } from "../notifications";
import { stored } from "../storage";

export const sound = stored("sound", false);
export const vibration = stored("vibration", false);

// A turn that follows the last this closely needs no announcing.
const SHORTEST_WAIT_MS = 600;

let audio: AudioContext | undefined;

function speaker() {
  audio ??= new AudioContext();
  audio.resume();
  return audio;
}

// After a reload, browsers allow sound again only from a touch.
addEventListener("click", () => sound.value && speaker());

function chime() {
  const context = speaker();
  [660, 880].forEach((frequency, note) => {
    const start = context.currentTime + note * 0.12;
    const tone = new OscillatorNode(context, { frequency });
    const volume = new GainNode(context);
    volume.gain.setValueAtTime(0.15, start).exponentialRampToValueAtTime(0.001, start + 0.3);
    tone.connect(volume).connect(context.destination);
    tone.start(start);
    tone.stop(start + 0.3);
  });
}

export function alertPlayer() {
  if (sound.value) chime();
  if (vibration.value) navigator.vibrate?.([80, 60, 80]);
}

/** Moves the focus to the game's controls if the focused button is gone or disabled. */
function restoreFocus() {
  if (document.activeElement?.matches("body, :disabled")) {
    document.querySelector<HTMLElement>("[data-controls]")?.focus({ preventScroll: true });
  }
}

export function useTurnAlert(myTurn: boolean, title: string) {
  const lastTurnEnded = useRef(-Infinity);
  useEffect(() => {
    if (!myTurn) return;
    const usual = document.title;
    document.title = `● Your turn · ${title}`;
    if (performance.now() - lastTurnEnded.current > SHORTEST_WAIT_MS) alertPlayer();
    const withdraw = notifyIfHidden("Your turn", title);
    restoreFocus();
    return () => {
      withdraw?.();
      document.title = usual;
      lastTurnEnded.current = performance.now();
    };
  }, [myTurn, title]);
}
