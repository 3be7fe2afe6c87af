/** The requests that a player can make. Each shows its own failure, and returns its success. */
import { batch, signal } from "@preact/signals";
import type { Create } from "../protocol";
import { goTo } from "../route";
import type { Table } from "../setup/setup";
import { sentence } from "../text";
import type { Request } from "../types";
import { toast } from "../ui/Toasts";
import { connectedAndNamed, forgetRoom, saveName, socket } from "./session";
import { Refusal } from "./socket";
import { connection, heldRoom, room } from "./store";
import { browserPlayers } from "./token";

/** True while a room is being made or joined. */
export const entering = signal(false);

const refusedAs = (error: unknown, code: string) => error instanceof Refusal && error.code === code;

export async function attempt(work: () => Promise<unknown>): Promise<boolean> {
  try {
    await work();
    return true;
  } catch (error) {
    toast(sentence((error as Error).message), "error");
    return false;
  }
}

export const send = (request: Request) => attempt(() => socket.ask(request));

/** Saves the name last typed and then sends a request, for one that shows that name to others. */
export const saveNameAndSend = (request: Request) =>
  attempt(() => connectedAndNamed().then(() => socket.ask(request)));

/** Saves the player's name, and leaves any tournament table that they are done with. */
async function prepareToEnter() {
  await connectedAndNamed();
  if (!room.value || heldRoom.value) return;
  await socket.ask({ type: "leave" });
  forgetRoom();
}

export const sendOutsideRoom = (request: Request) =>
  attempt(() => prepareToEnter().then(() => socket.ask(request)));

/** Saves the name last typed. While offline, that is left to the next welcome. */
export const saveNameIfOnline = () => connection.value === "online" && attempt(saveName);

async function enter(work: () => Promise<unknown>) {
  if (entering.value) return false;
  entering.value = true;
  const worked = await attempt(() => prepareToEnter().then(work));
  if (room.value) goTo(room.value.code);
  entering.value = false;
  return worked;
}

const seatBots = (kind: string, count: number) =>
  Promise.all(Array.from({ length: count }, () => socket.ask({ type: "add_bot", kind })));

export const addBots = (kind: string, count: number) => attempt(() => seatBots(kind, count));

export const createRoom = (settings: Omit<Create, "type">) =>
  enter(() => socket.ask({ type: "create", paced: true, ...settings }));

export const playNow = ({ game, seats, rules }: Table, kind: string) =>
  enter(async () => {
    const alone = { clock: null, paced: true, bot_chat: true };
    await socket.ask({ type: "create", game, seats, rules, ...alone });
    await seatBots(kind, seats - 1);
    await socket.ask({ type: "start" });
  });

export const joinRoom = (code: string, watch = false) =>
  enter(async () => {
    const join = { type: "join", room: code, also: browserPlayers.value } as const;
    try {
      await socket.ask({ ...join, watch });
    } catch (error) {
      if (watch || !refusedAs(error, "room_full")) throw error;
      await socket.ask({ ...join, watch: true });
      toast("Every seat is taken, so you are watching.");
    }
  });

export async function leaveRoom(next: string | null = null) {
  if (!(await send({ type: "leave" }))) return;
  batch(() => {
    forgetRoom();
    goTo(next);
  });
}
