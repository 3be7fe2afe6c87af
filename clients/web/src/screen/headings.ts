/** The two lines at the top of the shared screen: what everybody should do now, and a detail. */
import { viewOf } from "../games/registry";
import { awaitedNames, nameAt, type Scene } from "../games/table";
import { membersOf } from "../net/store";
import type { Room } from "../protocol";
import { headline } from "../room/Outcome";
import { freeSeats } from "../room/People";
import { counted, isolated, range } from "../text";
import { unseated } from "./joining";
import { screenOf } from "./registry";
import { isOffline } from "./Seat";

export type Heading = [instruction: string, detail?: string];

function hostOf(room: Room) {
  const host = membersOf(room).find(({ player }) => player === room.host);
  return host && isolated(host.name);
}

export function lobbyHeading(room: Room): Heading {
  const [host, free] = [hostOf(room), freeSeats(room)];
  if (room.tournament || room.rematch) return ["Waiting for the next game"];
  if (!host) return ["Scan with your phone to join", "The first to join is the host."];
  if (!free) return [`${host}: press Start game`, unseated(room) || "Everyone is here."];
  const seats = `${counted(free, "seat")} to fill. ${host} can add bots`;
  return room.locked
    ? ["The room is locked", `${seats}, or unlock it.`]
    : ["Scan with your phone to join", `${seats}.`];
}

export function playHeading(room: Room, scene: Scene): Heading {
  const { state, players } = scene;
  const host = hostOf(room);
  if (room.status === "paused") return ["Paused", host && `${host} can resume from their phone.`];
  if (room.unready?.length) {
    const waiting = `Waiting for ${awaitedNames(players, room.unready)}.`;
    return ["Look at your role on your phone", waiting];
  }
  const view = screenOf(state.game);
  const instruction = view.instruction(scene);
  const inPlay = viewOf(state.game).seatsInPlay?.(state) ?? range(players.length);
  const offline = inPlay.filter((seat) => players[seat] && isOffline(players[seat]));
  if (!offline.length) return [instruction, view.detail?.(scene)];
  const who =
    offline.length > 1 ? `${offline.length} players are` : `${nameAt(players, offline[0])} is`;
  return [instruction, `${who} offline.${host ? ` ${host} can let a bot stand in.` : ""}`];
}

export function resultHeading(room: Room, scene: Scene): Heading {
  const host = hostOf(room);
  const free = freeSeats(room);
  const next = free
    ? `${counted(free, "seat")} to fill for another game.${host ? ` ${host} is the host.` : ""}`
    : host && `${host} can press Play again, or change the game.`;
  return [headline(scene), room.tournament ? undefined : next];
}
