/** Browser storage. It can be full or forbidden, and the page works without it. */
import { type Signal, signal } from "@preact/signals";

type Scope = "localStorage" | "sessionStorage";

// Two servers may share an origin under different sub-paths.
const fullKey = (key: string) => `playhall:${new URL(".", location.href).pathname}:${key}`;

export function load<T>(key: string, scope: Scope): T | null {
  try {
    return JSON.parse(window[scope].getItem(fullKey(key)) ?? "null");
  } catch {
    return null;
  }
}

export function save(key: string, value: unknown, scope: Scope) {
  try {
    window[scope].setItem(fullKey(key), JSON.stringify(value));
  } catch {}
}

/** A signal that saves each change, and follows other tabs so that it never saves a stale value. */
export function stored<T>(key: string, initial: T, scope: Scope = "localStorage"): Signal<T> {
  let saved = load<T>(key, scope) ?? initial;
  const value = signal(saved);
  value.subscribe((now) => {
    if (now !== saved) save(key, now, scope);
    saved = now;
  });
  addEventListener("storage", (event) => {
    if (event.key !== fullKey(key)) return;
    saved = load<T>(key, scope) ?? initial;
    value.value = saved;
  });
  return value;
}

/** Whether this tab is a player of its own, apart from the browser's other tabs. */
export const separateTab = stored("separate", false, "sessionStorage");

export const playerScope: Scope = separateTab.value ? "sessionStorage" : "localStorage";

/** Removes all that this browser has saved about its player. */
export function forgetPlayer() {
  for (const scope of [playerScope, "sessionStorage"] as const) {
    try {
      const keys = Object.keys(window[scope]).filter((key) => key.startsWith(fullKey("")));
      for (const key of keys) if (key !== fullKey("separate")) window[scope].removeItem(key);
    } catch {}
  }
}
