/** Warns a player of what leaving a room will cost them. */
import { leaveRoom } from "../net/actions";
import { isHost, isRunning, membersOf, welcome } from "../net/store";
import type { Occupant, Room, Spectator } from "../protocol";
import { Confirm } from "../ui/Dialog";

/** Whether a member keeps the room open. Bots do not, nor players who are away behind one. */
const keepsRoomOpen = (member: Occupant | Spectator) =>
  !member.kind &&
  member.player !== welcome.value?.player &&
  (member.connected || !("stand_in" in member && member.stand_in));

/** What leaving would cost, or "" if it costs nothing. */
export function leavingCosts(room: Room) {
  const alone = !membersOf(room).some(keepsRoomOpen);
  if (isRunning(room) && room.seat !== null) {
    if (room.tournament)
      return "A bot plays for you. If it makes most of your moves, you forfeit this game.";
    return alone
      ? "Nobody else is here, so a bot finishes the game for you at once and the room closes. To go on later, close this page instead: the game waits for up to an hour."
      : `A bot plays for you, and you forfeit if it makes most of your moves. While this game lasts, join room ${room.code} again to take your seat back.`;
  }
  if (alone) return "Nobody else is here, so the room closes and its link stops working.";
  if (room.locked) return "The room is locked, so you cannot come back until it is unlocked.";
  return isHost.value ? "The others stay, and one of them becomes the host." : "";
}

export function LeaveDialog({ room, onClose }: { room: Room; onClose(): void }) {
  const title = isRunning(room) ? "Leave this game?" : "Leave this room?";
  return (
    <Confirm title={title} action="Leave" onConfirm={leaveRoom} onClose={onClose}>
      {leavingCosts(room) || "The others stay, and you can join again."}
    </Confirm>
  );
}
