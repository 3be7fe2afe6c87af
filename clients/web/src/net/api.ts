/** The server's HTTP routes. A private server answers them only for a player's token. */
import { signal } from "@preact/signals";
import { useEffect, useState } from "preact/hooks";
import type { ServerInfo } from "../protocol";
import { connection } from "./store";
import { currentToken } from "./token";

/** What anyone may know of the server. It is null if the server could not be asked. */
export const serverInfo = signal<ServerInfo | null | undefined>(undefined);

/** True while this browser has no token that a private server accepts. */
export const lockedOut = signal(false);

export async function loadServerInfo() {
  serverInfo.value = await fetchJson<ServerInfo>("api/server").catch(() => null);
  if (serverInfo.value?.password && !currentToken()) lockedOut.value = true;
}

export const recordUrl = (gameId: string) => `api/games/${encodeURIComponent(gameId)}`;

export class NotFound extends Error {}

/** An open server is sent no token, since a proxy in front may use that header for itself. */
async function fetchAsPlayer(url: string, isPrivate: boolean): Promise<Response | null> {
  const token = isPrivate ? currentToken() : null;
  const headers = token ? { Authorization: `Bearer ${token}` } : undefined;
  const response = await fetch(url, { headers }).catch(() => null);
  if (response?.headers.get("www-authenticate") !== "Bearer") return response;
  if (token !== currentToken()) return fetchAsPlayer(url, true);
  lockedOut.value = true;
  throw new Error("this server is private");
}

export const fetchJson = async <T>(url: string): Promise<T> => (await fetchOk(url)).json();

/** Fetches, or throws an error whose message can be shown to the player. */
export async function fetchOk(url: string) {
  const response = await fetchAsPlayer(url, !!serverInfo.peek()?.password);
  if (response?.ok) return response;
  if (response?.status === 404) throw new NotFound("the server has no such thing");
  if (response?.status === 503 && response.headers.get("content-type")?.startsWith("text/plain")) {
    throw new Error((await response.text()).trim());
  }
  const busy = response?.status === 429;
  throw new Error(busy ? "the server is busy; wait a moment" : "the server cannot be reached");
}

interface Reloading {
  /** It loads again when this changes. */
  key?: string;
  /** It polls while the page is in view, unless what it loads does not exist. */
  everyMs?: number;
}

/**
 * Loads now and on `retry`, and after a failure also when the connection comes back.
 * A long `load` should stop once it is not `wanted`.
 */
export function useLoaded<T>(
  load: (wanted: () => boolean) => Promise<T>,
  { key, everyMs }: Reloading = {},
) {
  const [outcome, setOutcome] = useState<{ value?: T; error?: Error }>({});
  const [tries, setTries] = useState(0);
  useEffect(() => {
    let wanted = true;
    let timer: number | undefined;
    let overdue = false;
    async function loadNow() {
      const next: typeof outcome = await load(() => wanted).then(
        (value) => ({ value }),
        (error) => ({ error }),
      );
      if (!wanted) return;
      setOutcome(next);
      if (everyMs && !(next.error instanceof NotFound)) loadLater();
    }
    function loadLater() {
      timer = setTimeout(() => {
        overdue = true;
        loadIfOverdue();
      }, everyMs);
    }
    function loadIfOverdue() {
      if (!overdue || document.hidden) return;
      overdue = false;
      loadNow();
    }
    document.addEventListener("visibilitychange", loadIfOverdue);
    loadNow();
    return () => {
      document.removeEventListener("visibilitychange", loadIfOverdue);
      wanted = false;
      clearTimeout(timer);
    };
  }, [tries, key, everyMs]);
  const online = connection.value === "online";
  useEffect(() => {
    if (online && outcome.error) setTries(tries + 1);
  }, [online]);
  const retry = () => {
    setOutcome({});
    setTries(tries + 1);
  };
  return { ...outcome, retry };
}
