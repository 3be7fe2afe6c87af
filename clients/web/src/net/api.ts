/** The server's HTTP routes, which need no player. */
import { useEffect, useState } from "preact/hooks";
import { connection } from "./store";

export const recordUrl = (gameId: string) => `api/games/${encodeURIComponent(gameId)}`;

export class NotFound extends Error {}

/** Fetches JSON, or throws an error whose message can be shown to the player. */
export async function fetchJson<T>(url: string): Promise<T> {
  const response = await fetch(url).catch(() => null);
  if (response?.ok) return response.json();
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
      timer = setTimeout(() => (document.hidden ? loadLater() : loadNow()), everyMs);
    }
    loadNow();
    return () => {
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
