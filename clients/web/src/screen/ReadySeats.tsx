import type { Player } from "../games/table";
import { range } from "../text";
import { Pin, Seat } from "./Seat";

/** Who has seen their role, and whom the table still waits for. */
export function ReadySeats({ players, unready }: { players: Player[]; unready: number[] }) {
  return (
    <ul class="tv-chips tv-ready" aria-label="Players">
      {range(players.length).map((seat) => (
        <Seat
          key={seat}
          scene={{ players }}
          seat={seat}
          awaited={unready.includes(seat)}
          pins={!unready.includes(seat) && <Pin icon="check" says="ready" look="yes" />}
        />
      ))}
    </ul>
  );
}
