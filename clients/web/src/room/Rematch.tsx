/** The way to another game: the host deals it, but at a table of strangers everyone must ask. */
import { leaveRoom, send } from "../net/actions";
import { isHost, welcome } from "../net/store";
import type { Room } from "../protocol";
import { isolated, listed } from "../text";
import { Button } from "../ui/Button";
import { freeSeats, hostName } from "./People";

const hasAsked = ({ rematch }: Room) => !!rematch?.some((one) => one === welcome.value?.player);

export function RematchButton({ room }: { room: Room }) {
  if (room.rematch && freeSeats(room)) {
    return (
      <Button look="primary" onClick={() => findAnotherTable(room)}>
        Find another table
      </Button>
    );
  }
  const mayDeal = room.rematch ? room.seat !== null : isHost.value;
  if (!mayDeal || freeSeats(room)) return null;
  return (
    <Button look="primary" disabled={hasAsked(room)} onClick={() => send({ type: "start" })}>
      Play again
    </Button>
  );
}

async function findAnotherTable({ game, seats }: Room) {
  await leaveRoom();
  if (await send({ type: "seek", game, seats: seats.length })) location.hash = "#/queue";
}

/** Says who another game waits for, or nothing if it is this player's to deal. */
export function rematchNote(room: Room) {
  const { rematch, tournament, seats } = room;
  if (tournament) return "";
  if (!rematch && freeSeats(room)) {
    const who = isHost.value ? "Fill it in the lobby" : `${isolated(hostName(room))} must fill it`;
    return `A seat is free. ${who} before another game.`;
  }
  if (isHost.value) return "";
  if (!rematch) return `Stay for a rematch: ${isolated(hostName(room))} can deal again.`;
  if (freeSeats(room)) return "A player has left, so there is no rematch.";
  const people = seats.filter((one) => one !== null).filter(({ bot }) => !bot);
  const names = (asked: boolean) =>
    listed(
      people
        .filter(({ player }) => rematch.includes(player) === asked)
        .map(({ name }) => isolated(name)),
    );
  if (hasAsked(room)) return `Waiting for ${names(false)} to agree to another game.`;
  return rematch.length
    ? `${names(true)} would like to play again.`
    : "Another game starts once everybody asks for it.";
}
