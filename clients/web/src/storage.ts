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

/** Whether anything is saved under `key`, even null. */
export function isSaved(key: string, scope: Scope) {
  try {
    return fullKey(key) in window[scope];
  } catch {
    return false;
  }
}

export function save(key: string, value: unknown, scope: Scope) {
  try {
    window[scope].setItem(fullKey(key), JSON.stringify(value));
  } catch {}
}

export function onSavedElsewhere(key: string, listener: () => void) {
  addEventListener("storage", (event) => event.key === fullKey(key) && listener());
}

/** A signal that saves each change, and follows other tabs so that it never saves a stale value. */
export function stored<T>(key: string, initial: T, scope: Scope = "localStorage"): Signal<T> {
  let saved = load<T>(key, scope) ?? initial;
  const value = signal(saved);
  value.subscribe((now) => {
    if (now !== saved) save(key, now, scope);
    saved = now;
  });
  onSavedElsewhere(key, () => {
    saved = load<T>(key, scope) ?? initial;
    value.value = saved;
  });
  return value;
}

/** Whether this tab is a player of its own, apart from the browser's other tabs. */
export const separateTab = stored("separate", false, "sessionStorage");

export const playerScope: Scope = separateTab.value ? "sessionStorage" : "localStorage";

export const EARLIER_PLAYERS = "earlier-players";

/** Removes all that this browser has saved about its present player. */
export function clearPlayer() {
  const kept = ["separate", EARLIER_PLAYERS].map(fullKey);
  for (const scope of [playerScope, "sessionStorage"] as const) {
    try {
      const keys = Object.keys(window[scope]).filter((key) => key.startsWith(fullKey("")));
      for (const key of keys) if (!kept.includes(key)) window[scope].removeItem(key);
    } catch {}
  }
}
