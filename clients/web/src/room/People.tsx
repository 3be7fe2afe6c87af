import { useState } from "preact/hooks";
import { isHost, welcome } from "../net/store";
import type { Room, Spectator } from "../protocol";
import { Avatar, Presence } from "../ui/Avatar";
import { IconButton } from "../ui/Icon";
import { controlsFor, Manage } from "./Manage";
import { asPlayer } from "./scene";

export const freeSeats = (room: Room) => room.seats.filter((occupant) => !occupant).length;

export const hostName = (room: Room) =>
  [...room.seats, ...room.spectators].find((member) => member?.player === room.host)?.name ??
  "the host";

function Person({ room, member, seat }: { room: Room; member: Spectator; seat: number | null }) {
  const [managing, setManaging] = useState(false);
  const player = asPlayer(member);
  const controls = isHost.value ? controlsFor(room, member, seat) : [];
  return (
    <li>
      <Avatar player={player} seat={seat ?? -1} />
      <p class="grow row">
        <strong class="name">{member.name}</strong>
        {member.player === welcome.value?.player && <span class="tag">you</span>}
        {member.player === room.host && <span class="tag won">host</span>}
        {member.bot && <span class="tag">bot</span>}
        <Presence player={player} />
      </p>
      {controls.length > 0 && (
        <IconButton icon="more" label={`Manage ${member.name}`} onClick={() => setManaging(true)} />
      )}
      {managing && (
        <Manage name={member.name} controls={controls} onClose={() => setManaging(false)} />
      )}
    </li>
  );
}

export function People({ room }: { room: Room }) {
  return (
    <>
      <ol class="list" aria-label="Seated">
        {room.seats.map((member, seat) =>
          member ? (
            <Person key={member.player} room={room} member={member} seat={seat} />
          ) : (
            <li key={seat} class="muted">
              <span class="avatar empty" /> Free seat
            </li>
          ),
        )}
      </ol>
      {room.spectators.length > 0 && (
        <>
          <h3>Watching</h3>
          <ul class="list" aria-label="Watching">
            {room.spectators.map((member) => (
              <Person key={member.player} room={room} member={member} seat={null} />
            ))}
          </ul>
        </>
      )}
    </>
  );
}
