import { fetchJson, useLoaded } from "../net/api";
import { connection } from "../net/store";
import type { Tournament } from "../protocol";
import { isMine, keepTournament, tournaments } from "./store";

const POLL_MS = 2000;
const POLL_WHEN_OVER_MS = 5000; // an erasure or a disqualification can still change it
const POLL_WHEN_PUSHED_MS = 20_000; // the server pushes changes only to the connection that entered

export const tournamentUrl = (code: string) => `api/tournaments/${encodeURIComponent(code)}`;

/** Returns a tournament and keeps it fresh. Only its director and entrants are sent changes. */
export function useTournament(code: string) {
  const tournament = tournaments.value[code];
  const isPushed = !!tournament && isMine(tournament) && connection.value === "online";
  async function refresh() {
    const before = tournaments.value[code];
    const fetched = await fetchJson<Tournament>(tournamentUrl(code));
    if (tournaments.value[code] === before) keepTournament(fetched); // or the socket's is newer
  }
  const whileOnMs = isPushed ? POLL_WHEN_PUSHED_MS : POLL_MS;
  const everyMs = tournament?.status === "finished" ? POLL_WHEN_OVER_MS : whileOnMs;
  const { error } = useLoaded(refresh, { everyMs });
  return { tournament, error };
}
