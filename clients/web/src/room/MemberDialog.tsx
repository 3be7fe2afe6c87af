/** The host's controls for one member of the room. */
import { useState } from "preact/hooks";
import { send } from "../net/actions";
import { isRunning } from "../net/store";
import type { Occupant, Room, Spectator } from "../protocol";
import { isolated, range } from "../text";
import type { Request } from "../types";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { LockSwitch } from "./LockSwitch";

type Control = [label: string, request: Request];

function swap(room: Room, seat: number, other: number): Request {
  const order = range(room.seats.length);
  [order[seat], order[other]] = [other, seat];
  return { type: "arrange", order };
}

/** A seat can be given away if it is free, a worker's bot's, or that of someone who is offline. */
const canBeGiven = (occupant: Occupant | null) => !occupant?.connected || !!occupant.kind;

function seatControls(room: Room, seat: number): Control[] {
  const controls: Control[] = [];
  const occupant = room.seats[seat] ?? null;
  if (!isRunning(room)) {
    if (seat > 0) controls.push(["Move up a seat", swap(room, seat, seat - 1)]);
    if (seat < room.seats.length - 1)
      controls.push(["Move down a seat", swap(room, seat, seat + 1)]);
  } else if (!occupant?.connected && !occupant?.stand_in) {
    controls.push(["Let a bot stand in", { type: "stand_in", seat }]);
  }
  if (!canBeGiven(occupant)) return controls;
  for (const { player, name } of room.spectators.filter((spectator) => spectator.connected)) {
    controls.push([`Give the seat to ${isolated(name)}`, { type: "reassign", seat, player }]);
  }
  return controls;
}

function spectatorControls({ seats }: Room, { player }: Spectator): Control[] {
  const free = seats.indexOf(null);
  if (free >= 0) return [["Seat at the table", { type: "reassign", seat: free, player }]];
  return seats.flatMap((occupant, seat): Control[] => {
    if (!occupant || !canBeGiven(occupant)) return [];
    const label = `Seat in place of ${isolated(occupant.name)} (${occupant.bot ? "bot" : "offline"})`;
    return [[label, { type: "reassign", seat, player }]];
  });
}

interface Props {
  room: Room;
  member: Spectator;
  seat: number | null;
  onClose(): void;
}

function controlsFor({ room, member, seat }: Props) {
  const { player, bot, connected, muted } = member;
  const controls = seat === null ? spectatorControls(room, member) : seatControls(room, seat);
  if (player === room.host) return controls;
  if (connected && !bot) controls.push(["Make host", { type: "make_host", player }]);
  controls.push([muted ? "Unmute" : "Mute", { type: "mute", player, on: !muted }]);
  return controls;
}

export function MemberDialog(props: Props) {
  const { room, member, seat, onClose } = props;
  const { player, name, kind } = member;
  const [removing, setRemoving] = useState(false);
  const controls = controlsFor(props);
  const closeAndSend = (request: Request) => {
    onClose();
    send(request);
  };
  const kick = (ban: boolean) => closeAndSend({ type: "kick", player, ban });
  if (removing) {
    return (
      <Dialog title={`Remove ${isolated(name)}?`} onClose={onClose}>
        <p>
          {isRunning(room) && seat !== null && "A bot plays their seat for the rest of this game. "}
          Unless you ban them, they can come back with the link. A ban lasts as long as this room.
          It holds for their browser, so lock the room too if they might use another.
        </p>
        <LockSwitch room={room} />
        <Button onClick={() => kick(false)}>Remove</Button>
        <Button look="danger" onClick={() => kick(true)}>
          Remove and ban
        </Button>
      </Dialog>
    );
  }
  return (
    <Dialog title={name} onClose={onClose}>
      {controls.map(([label, request]) => (
        <Button key={label} onClick={() => closeAndSend(request)}>
          {label}
        </Button>
      ))}
      {player === room.host ? (
        !controls.length && <p>No seat can be given just now.</p>
      ) : (
        <Button key="remove" look="danger" onClick={() => (kind ? kick(false) : setRemoving(true))}>
          Remove from the room
        </Button>
      )}
    </Dialog>
  );
}
