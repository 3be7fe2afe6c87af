import type { Tournament } from "../protocol";
import { useCountdown, useWakeLock } from "../ui/hooks";
import type { Timestamped } from "./store";
import { useTournament } from "./useTournament";
import { entrantStatus, isStillPlaying, roundProgress } from "./words";

/** The tables still playing, or the seconds to the next round. */
export function RoundProgress({ tournament }: { tournament: Timestamped<Tournament> }) {
  const seconds = useCountdown(tournament.receivedAt, tournament.next_round_ms);
  const text = roundProgress(tournament, seconds);
  return text ? <p class="round-progress">{text}</p> : null;
}

/** Where this player stands. The countdown is left out of what a screen reader announces. */
export function EntrantStatus({ tournament }: { tournament: Timestamped<Tournament> }) {
  const [headline, detail] = entrantStatus(tournament);
  return (
    <div class="entrant-status">
      <div role="status" aria-label="Tournament">
        <h2>{headline}</h2>
        {detail && <p>{detail}</p>}
      </div>
      {!isStillPlaying(tournament) && <RoundProgress tournament={tournament} />}
    </div>
  );
}

/** The note above a tournament game's result: where this player stands, and what is next. */
export function TournamentNote({ code }: { code: string }) {
  const { tournament } = useTournament(code);
  useWakeLock(tournament?.status === "playing");
  return tournament ? (
    <div class="panel tournament-note">
      <EntrantStatus tournament={tournament} />
    </div>
  ) : null;
}
