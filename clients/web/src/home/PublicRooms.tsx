import { useLoaded } from "../net/api";
import { socket } from "../net/session";
import { connection, isRunning, publicRooms } from "../net/store";
import type { RoomSummary } from "../protocol";
import { titleOf } from "../setup/setup";
import { Button } from "../ui/Button";
import { Panel } from "../ui/Panel";
import { joinOnceNamed } from "./WithFriends";

const REFRESH_MS = 5000;

function Listing({ room }: { room: RoomSummary }) {
  const open = room.free > 0 && !isRunning(room);
  const verb = open ? "Join" : "Watch";
  return (
    <li>
      <div class="grow">
        <strong>{titleOf(room.game)}</strong>
        <small>
          {room.code} · {isRunning(room) ? "playing" : `${room.free} of ${room.seats} seats free`}
        </small>
      </div>
      <Button label={`${verb} room ${room.code}`} onClick={() => joinOnceNamed(room.code, !open)}>
        {verb}
      </Button>
    </li>
  );
}

export function PublicRooms() {
  const online = connection.value === "online";
  // A failure is not shown, because the next refresh repairs it.
  useLoaded(() => socket.ask({ type: "list_rooms" }), online ? { everyMs: REFRESH_MS } : {});
  return (
    <Panel title="Public rooms">
      {publicRooms.value.length ? (
        <ul class="list">
          {publicRooms.value.map((room) => (
            <Listing key={room.code} room={room} />
          ))}
        </ul>
      ) : (
        <p class="muted">None is open just now. Create a room and list it, and it shows here.</p>
      )}
    </Panel>
  );
}
