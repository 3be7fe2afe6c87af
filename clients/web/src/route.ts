/** Only the hash is routed, so that the page works under any sub-path. */
import { batch, signal } from "@preact/signals";

export interface Identity {
  token: string;
  name: string;
}

/** A screen that is neither the home page nor a room. */
export type Page =
  | { is: "replay"; gameId: string; fromMyGames: boolean }
  | { is: "games" }
  | { is: "leaderboard"; game: string }
  | { is: "identity"; offered: Identity };

export const roomHash = (code: string) => `#/room/${code}`;
export const replayHash = (gameId: string) => `#/game/${gameId}`;
export const myReplayHash = (gameId: string) => `${replayHash(gameId)}/mine`;
export const leaderboardHash = (game: string) => `#/leaderboard/${game}`;
export const identityHash = ({ token, name }: Identity) =>
  `#/me/${token}/${encodeURIComponent(name)}`;

/** The room that the address names, if any. */
export const wantedRoom = signal<string | null>(null);
export const page = signal<Page | null>(null);

function decoded(text: string) {
  try {
    return decodeURIComponent(text);
  } catch {
    return text; // a link that was cut short
  }
}

/** The hash that a typed code, or a pasted link to a room or a replay, leads to. */
export function hashIn(typed: string) {
  const [, section, id] = /#\/(room|game)\/([\w-]+)/i.exec(decoded(typed)) ?? [];
  if (id && section?.toLowerCase() === "game") return replayHash(id);
  const code = id ?? typed.replace(/[\s-]/g, "");
  return /^\w{1,16}$/.test(code) ? roomHash(code.toUpperCase()) : null;
}

function pageAt([section, first = "", ...rest]: string[]): Page | null {
  if (section === "game") return { is: "replay", gameId: first, fromMyGames: rest[0] === "mine" };
  if (section === "games") return { is: "games" };
  if (section === "leaderboard") return { is: "leaderboard", game: first };
  if (section !== "me") return null;
  return { is: "identity", offered: { token: first, name: decoded(rest.join("/")) } };
}

export const roomIn = (hash: string) => /^#\/room\/(\w+)/.exec(hash)?.[1]?.toUpperCase() ?? null;

function readAddress() {
  batch(() => {
    wantedRoom.value = roomIn(location.hash);
    page.value = pageAt(location.hash.split("/").slice(1));
  });
  // A token must not stay in the address bar, or be a step back.
  if (page.value?.is === "identity") history.replaceState(null, "", "#/");
}

readAddress();
addEventListener("hashchange", readAddress);

export function goTo(code: string | null) {
  if (code === wantedRoom.value) return;
  location.hash = code ? roomHash(code) : "#/";
  readAddress();
}
