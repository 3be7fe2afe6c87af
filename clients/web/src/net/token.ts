/** Which player this tab is. Only `replaceToken` writes over a saved token, when a person asks. */
import { signal } from "@preact/signals";
import { load, playerScope, save, stored } from "../storage";

export const savedToken = () => load<string>("token", playerScope);

/** Null until this tab first says hello, so that it takes what other tabs have saved by then. */
export const token = signal<string | null>(null);

export function replaceToken(next: string | null) {
  token.value = next;
  save("token", next, playerScope);
}

const THIS_TAB = Math.random();
const lastHello = stored<{ tab: number; mark?: string } | null>("last-hello", null);

/** Returns the start of the token, which is enough to tell this browser's players apart. */
const tokenPrefix = () => token.value?.slice(0, 6);

export function tokenForHello() {
  token.value ??= savedToken();
  lastHello.value = { tab: THIS_TAB, mark: tokenPrefix() };
  return token.value;
}

/** Takes a welcome's token. False if it is a new player's, and another tab has just made one. */
export function acceptToken(given: string) {
  const saved = savedToken();
  if (saved && !token.value) return false;
  // A new token in place of the saved one is the answer to `revoke`.
  if (!saved || saved === token.value) replaceToken(given);
  else token.value = given;
  return true;
}

/** Whether the connection that displaced this one is a tab of this browser. */
export const displacedByTab = () =>
  lastHello.value?.tab !== THIS_TAB && lastHello.value?.mark === tokenPrefix();
