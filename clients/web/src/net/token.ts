/** Which player this tab is. Only `replaceToken` writes over a saved token, when a person asks. */
import { signal } from "@preact/signals";
import { keepInCookie, tokenInCookie } from "../playerCookie";
import {
  clearPlayer,
  isSaved,
  load,
  onSavedElsewhere,
  playerScope,
  save,
  stored,
} from "../storage";

export const savedToken = () => load<string>("token", playerScope);

/** Null until this tab first says hello, so that it takes what other tabs have saved by then. */
export const token = signal<string | null>(null);

export const currentToken = () => token.value ?? savedToken();

/** The token that `revoke` asked for, until it is known to be this player's. */
export const proposedToken = stored<string | null>("proposed-token", null, playerScope);

export function replaceToken(next: string | null) {
  if (next !== savedToken()) proposedToken.value = null;
  token.value = next;
  save("token", next, playerScope);
  if (playerScope === "localStorage") keepInCookie(next);
}

/** Gets the token back from the cookie, if the browser has deleted what scripts stored. */
export async function restoreToken() {
  if (playerScope !== "localStorage" || isSaved("token", playerScope)) return;
  const kept = await tokenInCookie();
  if (!kept || isSaved("token", playerScope)) return;
  save("token", kept, playerScope);
  if (!savedToken()) token.value = kept; // storage is forbidden
}

/** Removes all that this browser has kept of its present player. */
export async function forgetPlayer() {
  clearPlayer();
  if (playerScope === "localStorage") await keepInCookie(null);
}

/** Returns a token for `revoke`. It is saved first, in case the answer never comes. */
export function proposeToken(player: string) {
  const random = [...crypto.getRandomValues(new Uint8Array(24))];
  proposedToken.value ??= player + random.map((n) => n.toString(16).padStart(2, "0")).join("");
  return proposedToken.value;
}

/** Calls `listener` when another tab has made this browser a player that this tab is not. */
export function onPlayerChanged(listener: () => void) {
  onSavedElsewhere("token", () => {
    const saved = savedToken();
    if (!saved || saved === token.value) return;
    token.value = null;
    listener();
  });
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

/** Takes a welcome's token. False if another tab has meanwhile made this browser someone else. */
export function acceptToken(given: string) {
  const saved = savedToken();
  const isCurrent = !saved || saved === token.value || given === proposedToken.value;
  if (isCurrent) replaceToken(given);
  else token.value = null;
  return isCurrent;
}

/** Whether the connection that displaced this one is a tab of this browser. */
export const displacedByTab = () =>
  lastHello.value?.tab !== THIS_TAB && lastHello.value?.mark === tokenPrefix();

const PLAYERS_REMEMBERED = 16;

/** The ids of all the players that this browser's tabs have been. A ban on one holds for all. */
export const browserPlayers = stored<string[]>("players", []);

export function rememberPlayer(id: string) {
  const known = browserPlayers.value;
  if (!known.includes(id)) browserPlayers.value = [id, ...known].slice(0, PLAYERS_REMEMBERED);
}
