/** What the host can do about one member. */
import { send } from "../net/actions";
import { isRunning } from "../net/store";
import type { Room, Spectator } from "../protocol";
import { range } from "../text";
import type { Request } from "../types";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";

type Control = [label: string, request: Request];

function swap(room: Room, seat: number, other: number): Request {
  const order = range(room.seats.length);
  [order[seat], order[other]] = [other, seat];
  return { type: "arrange", order };
}

function seatControls(room: Room, seat: number): Control[] {
  const controls: Control[] = [];
  const { connected, stand_in } = room.seats[seat] ?? {};
  if (!isRunning(room)) {
    if (seat > 0) controls.push(["Move up a seat", swap(room, seat, seat - 1)]);
    if (seat < room.seats.length - 1)
      controls.push(["Move down a seat", swap(room, seat, seat + 1)]);
  }
  if (connected) return controls;
  if (isRunning(room) && !stand_in)
    controls.push(["Let a bot stand in", { type: "stand_in", seat }]);
  for (const { player, name } of room.spectators.filter((spectator) => spectator.connected)) {
    controls.push([`Give the seat to ${name}`, { type: "reassign", seat, player }]);
  }
  return controls;
}

export function controlsFor(
  room: Room,
  { player, bot, connected }: Spectator,
  seat: number | null,
) {
  const controls = seat === null ? [] : seatControls(room, seat);
  if (player === room.host) return controls;
  if (connected && !bot) controls.push(["Make host", { type: "make_host", player }]);
  controls.push(["Remove from the room", { type: "kick", player }]);
  return controls;
}

export function Manage(props: { name: string; controls: Control[]; onClose(): void }) {
  const use = (request: Request) => {
    props.onClose();
    send(request);
  };
  return (
    <Dialog title={props.name} onClose={props.onClose}>
      {props.controls.map(([label, request], at) => (
        <Button
          key={at}
          look={request.type === "kick" ? "danger" : undefined}
          onClick={() => use(request)}
        >
          <span class="name">{label}</span>
        </Button>
      ))}
    </Dialog>
  );
}
