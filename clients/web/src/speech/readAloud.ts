/** Speech on a player's own page. Its code is fetched only once it is switched on. */
import { computed, signal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { stored } from "../storage";

export const readAloud = stored("read-aloud", false);

const speech = signal<typeof import("./speech") | null>(null);
const unfetched = signal("");

/** Why nothing is heard although it is switched on, as a sentence, or "". */
export const whyUnheard = computed(() =>
  readAloud.value ? (speech.value?.obstacle.value ?? unfetched.value) : "",
);

/** Reads the room's game aloud while a component lasts, if the player has asked for that. */
export function useReadAloud() {
  const [on, loaded] = [readAloud.value, speech.value];
  useEffect(() => {
    if (!on) return;
    if (!loaded) {
      import("./speech").then(
        (code) => (speech.value = code),
        () => (unfetched.value = "Speech could not be fetched. Reload the page."),
      );
      return;
    }
    const [hush, stop] = [loaded.speakAloud(), loaded.narrate()];
    return () => {
      stop();
      hush();
    };
  }, [on, loaded]);
}
