import { signal } from "@preact/signals";

function matching(query: string) {
  const media = matchMedia(query);
  const matches = signal(media.matches);
  media.addEventListener("change", () => {
    matches.value = media.matches;
  });
  return matches;
}

/** Whether chat has room to stay beside the table. */
export const wide = matching("(min-width: 960px)");
export const reducedMotion = matching("(prefers-reduced-motion: reduce)");
