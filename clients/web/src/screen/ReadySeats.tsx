import type { Scene } from "../games/table";
import type { Room } from "../protocol";
import { introduction } from "../speech/introduction";
import { Pin, Seat } from "./Seat";

/** What the game is about, who has seen their role, and whom the table still waits for. */
export function ReadySeats({ room, now: { players, words } }: { room: Room; now: Scene }) {
  return (
    <div class="tv-ready">
      <p class="tv-about">{introduction(room, words)}</p>
      <ul class="tv-chips" aria-label="Players">
        {players.map((_, seat) => {
          const awaited = room.unready?.includes(seat);
          const pins = !awaited && <Pin icon="check" says="ready" look="yes" />;
          return <Seat key={seat} scene={{ players }} seat={seat} awaited={awaited} pins={pins} />;
        })}
      </ul>
    </div>
  );
}
