/** Gives the narrator and each seat a voice of its own. */

type Voice = Pick<SpeechSynthesisVoice, "name" | "lang" | "localService" | "default">;

// Voices that Apple's systems list among the others, and that sing, bleat or whisper.
const NOVELTY =
  /^(Albert|Bad News|Bahh|Bells|Boing|Bubbles|Cellos|Good News|Jester|Organ|Superstar|Trinoids|Whisper|Wobble|Zarvox)\b/;

// Their lengths share no factor, so twenty seats can share one voice and all differ.
const PITCHES = [1.3, 0.7, 1.55, 0.5, 1.15];
const RATES = [1.15, 1, 1.25, 1.08];
const NARRATOR = { pitch: 1, rate: 1.05 };

/** Returns the voices to use, the default first. One that is not local sends its text away. */
export function usableVoices<V extends Voice>(voices: V[]) {
  const local = voices.filter((voice) => voice.localService && !NOVELTY.test(voice.name));
  const english = local.filter((voice) => /^en/i.test(voice.lang));
  return (english.length ? english : local).sort((a, b) => Number(b.default) - Number(a.default));
}

/** Returns how a seat sounds, or with no seat the narrator, who has the first voice. */
export function cast<V>(voices: V[], seat?: number) {
  if (seat === undefined) return { voice: voices[0], ...NARRATOR };
  const unused = voices[seat + 1];
  if (unused) return { voice: unused, ...NARRATOR };
  return {
    voice: voices[(seat + 1) % voices.length],
    pitch: PITCHES[seat % PITCHES.length] ?? 1,
    rate: RATES[seat % RATES.length] ?? 1,
  };
}
