/** How to join, and who has come. */
import type { Room } from "../protocol";
import { asPlayer } from "../room/scene";
import { classes } from "../text";
import { addressToType, RoomQrCode } from "./joining";
import { Seat } from "./Seat";

const MOST_LARGE = 10;

export function ScreenLobby({ room }: { room: Room }) {
  const players = room.seats.map((one) => (one ? asPlayer(one) : { name: "Free seat" }));
  return (
    <div class="tv-lobby">
      <div class="tv-join">
        <RoomQrCode code={room.code} />
        <p>
          {addressToType(room.code) ?? (
            <>
              Phones cannot join yet. Stop the server, and run <code>playhall serve --lan</code>
            </>
          )}
        </p>
        <b class="tv-big-code">{room.code}</b>
      </div>
      <ul class={classes("tv-chips", players.length <= MOST_LARGE && "large")} aria-label="Players">
        {room.seats.map((one, seat) => (
          <Seat
            key={one?.player ?? seat}
            scene={{ players }}
            seat={seat}
            look={one ? "arrived" : "gone"}
            face={one ? undefined : <span class="avatar empty" />}
          >
            {one?.player === room.host && <span class="tv-host">host</span>}
          </Seat>
        ))}
      </ul>
    </div>
  );
}
