/** How to join, and who has come. */
import type { Room } from "../protocol";
import { asPlayer } from "../room/scene";
import { roomHash } from "../route";
import { classes } from "../text";
import { addressOf, isLoopback, QrCode } from "../ui/links";
import { Pin, Seat } from "./Seat";

const MOST_LARGE = 10;

export function ScreenLobby({ room }: { room: Room }) {
  const link = addressOf(roomHash(room.code));
  const players = room.seats.map((one) => (one ? asPlayer(one) : { name: "Free seat" }));
  const address = link.host + link.pathname.replace(/\/$/, "");
  return (
    <div class="tv-lobby">
      <div class="tv-join">
        <QrCode text={link.href} label="QR code of the room's link" />
        {isLoopback(link) ? (
          <p>
            Phones need <code>serve --lan</code>
          </p>
        ) : (
          <p>{link.protocol === "https:" ? `https://${address}` : address}</p>
        )}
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
            pins={one?.player === room.host && <Pin icon="crown" says="host" look="gold" />}
          />
        ))}
      </ul>
    </div>
  );
}
