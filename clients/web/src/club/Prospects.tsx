import type { Tournament } from "../protocol";
import { useCountdown } from "../ui/countdown";
import type { Timed } from "./store";
import { awaited, prospects } from "./words";

/** The tables still playing, or the seconds to the next round. */
export function Awaited({ tournament }: { tournament: Timed<Tournament> }) {
  const seconds = useCountdown(tournament.heardAt, tournament.next_round_ms);
  const text = awaited(tournament, seconds);
  return text ? <p class="awaited">{text}</p> : null;
}

/** Where this player stands. The countdown is left out of what a screen reader announces. */
export function Prospects({ tournament }: { tournament: Timed<Tournament> }) {
  const [headline, detail] = prospects(tournament);
  return (
    <div class="prospects">
      <div role="status" aria-label="Tournament">
        <h2>{headline}</h2>
        {detail && <p>{detail}</p>}
      </div>
      <Awaited tournament={tournament} />
    </div>
  );
}
