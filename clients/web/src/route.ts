/** Only the hash is routed, so that the page works under any sub-path. */
import { batch, signal } from "@preact/signals";

export interface Identity {
  token: string;
  name: string;
}

/** A screen that is neither the home page nor a room. */
type Page =
  | { is: "replay"; gameId: string; fromMyGames: boolean; fromTournament?: string }
  | { is: "games" | "queue" | "account" }
  | { is: "tournament" | "projector" | "screen"; code: string }
  | { is: "leaderboard"; game: string }
  | { is: "identity"; offered: Identity };

export const roomHash = (code: string) => `#/room/${code}`;
/** With no code, the shared screen offers to open a new room. */
export const screenHash = (code?: string) => (code ? `#/screen/${code}` : "#/screen");
export const replayHash = (gameId: string) => `#/game/${gameId}`;
export const myReplayHash = (gameId: string) => `${replayHash(gameId)}/mine`;
export const tournamentHash = (code: string) => `#/tournament/${code}`;
export const projectorHash = (code: string) => `${tournamentHash(code)}/live`;
export const tournamentReplayHash = (gameId: string, code: string) =>
  `${replayHash(gameId)}/tournament/${code}`;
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

const TOURNAMENT_CODE = /^[A-Z]{6}$/; // a room's has five letters

/** The hash that a typed code, or a pasted link to this page, leads to. */
export function hashIn(typed: string) {
  const secretLink = /#\/me\/\S+/.exec(typed);
  if (secretLink) return secretLink[0];
  const [, section, id] = /#\/(room|screen|tournament|game)\/([\w-]+)/i.exec(decoded(typed)) ?? [];
  if (id && section?.toLowerCase() === "game") return replayHash(id);
  const code = (id ?? typed.replace(/[\s-]/g, "")).toUpperCase();
  if (TOURNAMENT_CODE.test(code)) return tournamentHash(code);
  return /^\w{1,16}$/.test(code) ? roomHash(code) : null;
}

function pageAt([section, first = "", ...rest]: string[]): Page | null {
  if (section === "game") {
    return {
      is: "replay",
      gameId: first,
      fromMyGames: rest[0] === "mine",
      fromTournament: rest[1],
    };
  }
  if (section === "games" || section === "queue" || section === "account") return { is: section };
  const code = first.replace(/\W.*/, "").toUpperCase(); // less any full stop copied with it
  if (section === "screen") return { is: section, code };
  if (section === "tournament") return { is: rest[0] === "live" ? "projector" : section, code };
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
