import { useState } from "preact/hooks";
import { directsTable } from "../club/store";
import { bots, isHost, isRunning, membersOf, welcome } from "../net/store";
import type { Room, Spectator } from "../protocol";
import { seatNote } from "../setup/bots";
import { hiddenPlayers } from "../talk/lines";
import { Avatar, Presence } from "../ui/Avatar";
import { Button } from "../ui/Button";
import { IconButton } from "../ui/Icon";
import { DirectorDialog } from "./DirectorDialog";
import { MemberDialog } from "./MemberDialog";
import { RenameDialog } from "./RenameDialog";
import { asPlayer } from "./scene";

export const freeSeats = (room: Room) => room.seats.filter((occupant) => !occupant).length;

export const hostName = (room: Room) =>
  membersOf(room).find((member) => member.player === room.host)?.name ?? "the host";

function HideChat({ member: { player, name } }: { member: Spectator }) {
  const others = hiddenPlayers.value.filter((one) => one !== player);
  const hidden = hiddenPlayers.value.includes(player);
  const text = hidden ? "Show chat" : "Hide chat";
  const toggle = () => {
    hiddenPlayers.value = hidden ? others : [...others, player];
  };
  return (
    <Button look="quiet" label={`${text} of ${name}`} onClick={toggle}>
      {text}
    </Button>
  );
}

function Person({ room, member, seat }: { room: Room; member: Spectator; seat: number | null }) {
  const [sheet, setSheet] = useState<"manage" | "rename" | null>(null);
  const close = () => setSheet(null);
  const player = asPlayer(member);
  const mine = member.player === welcome.value?.player;
  const manageable = isHost.value ? !(mine && isRunning(room)) : directsTable(room) && !mine;
  // A host can mute instead, but may have hidden somebody before they became the host.
  const hideable =
    !mine && !member.kind && (!manageable || hiddenPlayers.value.includes(member.player));
  const Manage = isHost.value ? MemberDialog : DirectorDialog;
  return (
    <li>
      <Avatar player={player} seat={seat ?? -1} />
      <p class="grow row person">
        <bdi class="name">{member.name}</bdi>
        {mine && <span class="tag">you</span>}
        {member.player === room.host && <span class="tag won">host</span>}
        {member.bot && <span class="tag">{seatNote(member, bots.value, room.game)}</span>}
        {member.muted && <span class="tag warn">muted</span>}
        {room.want_seats?.includes(member.player) && <span class="tag">wants a seat</span>}
        {room.unready?.includes(seat ?? -1) && <span class="tag warn">not ready</span>}
        <Presence player={player} />
      </p>
      {mine && (
        <IconButton icon="pencil" label="Change your name" onClick={() => setSheet("rename")} />
      )}
      {hideable && <HideChat member={member} />}
      {manageable && (
        <IconButton
          icon="more"
          label={`Manage ${member.name}`}
          onClick={() => setSheet("manage")}
        />
      )}
      {sheet === "manage" && <Manage room={room} member={member} seat={seat} onClose={close} />}
      {sheet === "rename" && <RenameDialog onClose={close} />}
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
