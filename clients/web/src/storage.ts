/** What outlives a reload. Storage can be full or forbidden, and the page works without it. */
import { type Signal, signal } from "@preact/signals";

type Scope = "localStorage" | "sessionStorage";

// Two servers may share an origin under different sub-paths.
const fullKey = (key: string) => `playhall:${new URL(".", location.href).pathname}:${key}`;

/** A signal that starts from its saved value and saves each change. */
export function stored<T>(key: string, initial: T, scope: Scope = "localStorage"): Signal<T> {
  let saved = initial;
  try {
    saved = JSON.parse(window[scope].getItem(fullKey(key)) ?? "null") ?? initial;
  } catch {}
  const value = signal(saved);
  value.subscribe((now) => {
    try {
      window[scope].setItem(fullKey(key), JSON.stringify(now));
    } catch {}
  });
  return value;
}

/** Whether this tab is a player of its own, apart from the browser's other tabs. */
export const separateTab = stored("separate", false, "sessionStorage");

export const playerScope: Scope = separateTab.value ? "sessionStorage" : "localStorage";
