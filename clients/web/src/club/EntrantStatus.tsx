import type { Tournament } from "../protocol";
import { useCountdown } from "../ui/countdown";
import type { Timestamped } from "./store";
import { entrantStatus, roundProgress } from "./words";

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
      <RoundProgress tournament={tournament} />
    </div>
  );
}
