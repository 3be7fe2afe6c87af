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

/** Loads now, on `retry` and when `key` changes. `load` should stop once it is not `wanted`. */
export function useLoaded<T>(load: (wanted: () => boolean) => Promise<T>, key?: string) {
  const [outcome, setOutcome] = useState<{ value?: T; error?: Error }>({});
  const [tries, setTries] = useState(0);
  useEffect(() => {
    let wanted = true;
    load(() => wanted).then(
      (value) => wanted && setOutcome({ value }),
      (error) => wanted && setOutcome({ error }),
    );
    return () => {
      wanted = false;
    };
  }, [tries, key]);
  const retry = () => {
    setOutcome({});
    setTries(tries + 1);
  };
  return { ...outcome, retry };
}

/** Calls `retry` when the connection comes back, if there is an error. */
export function useRetryOnReconnecting(error: Error | undefined, retry: () => void) {
  const online = connection.value === "online";
  useEffect(() => {
    if (online && error) retry();
  }, [online]);
}

/** Loads now and then every `ms`, while the page is in view. It gives up on what does not exist. */
export function usePolled<T>(load: () => Promise<T>, ms: number | null) {
  const [outcome, setOutcome] = useState<{ value?: T; error?: Error }>({});
  useEffect(() => {
    let wanted = true;
    let timer: number | undefined;
    async function poll() {
      const next: typeof outcome = await load().then(
        (value) => ({ value }),
        (error) => ({ error }),
      );
      if (!wanted) return;
      setOutcome(next);
      if (!(next.error instanceof NotFound)) later();
    }
    function later() {
      if (ms !== null) timer = setTimeout(() => (document.hidden ? later() : poll()), ms);
    }
    poll();
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [ms]);
  return outcome;
}
