/** The token's copy in a cookie that the server sets, which Safari keeps when it deletes storage. */

const TRIES = 4;
const TIMEOUT_MS = 4000;
const RETRY_MS = 500;

/** Returns the server's response, or null if there is none after a few tries. */
async function ask(method: string, token = "none") {
  for (let tries = 0; tries < TRIES; tries++) {
    const giveUp = new AbortController();
    setTimeout(() => giveUp.abort(), TIMEOUT_MS);
    const response = await fetch("browser/player", {
      method,
      headers: { "Playhall-Token": token },
      keepalive: true,
      signal: giveUp.signal,
    }).catch(() => null);
    if (response && response.status < 500) return response;
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
  return null;
}

export async function tokenInCookie(): Promise<string | null> {
  const answer = await (await ask("GET"))?.json().catch(() => null);
  return answer?.token ?? null;
}

let lastChange: Promise<unknown> = Promise.resolve();

/** Sets the cookie, or deletes it for null. Changes reach the server in the order of the calls. */
export function keepInCookie(token: string | null) {
  lastChange = lastChange.then(() => (token ? ask("PUT", token) : ask("DELETE")));
  return lastChange;
}
