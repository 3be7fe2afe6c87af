/** Switches this browser to another player, or to a new one. */
import { batch } from "@preact/signals";
import type { Hello } from "../protocol";
import { type Identity, page } from "../route";
import { EARLIER_PLAYERS, playerScope, separateTab, stored } from "../storage";
import type { Message } from "../types";
import { lockedOut } from "./api";
import { chosenName, NAMELESS, name, nameDraft } from "./playerName";
import { connect, forgetRoom, usesSocket } from "./session";
import { Refusal, socketUrl, TIMEOUT_MS } from "./socket";
import * as store from "./store";
import { currentToken, replaceToken, savedToken } from "./token";

/** Says hello on a socket and a slot of its own, which costs nobody their seat. Gives the token. */
function greet(who: Pick<Hello, "token" | "name" | "password">) {
  const socket = new WebSocket(socketUrl());
  const hello = { type: "hello", protocol: 1, slot: "identity-check", ...who };
  return new Promise<string>((resolve, reject) => {
    const unreachable = () => reject(new Error("the server cannot be reached; try again shortly"));
    setTimeout(unreachable, TIMEOUT_MS);
    socket.onclose = unreachable;
    socket.onopen = () => socket.send(JSON.stringify(hello));
    socket.onmessage = (event) => {
      const message: Message = JSON.parse(event.data);
      if (message.type === "welcome") resolve(message.token);
      if (message.type === "error") reject(new Refusal(message.code, message.message));
    };
  }).finally(() => socket.close());
}

/** Returns the token if the server knows it, and otherwise null. Throws for a banned player's. */
async function ifKnown(token: string | null) {
  try {
    return token && (await greet({ token }));
  } catch (error) {
    if (["bad_token", "bad_message"].includes((error as Refusal).code)) return null;
    throw error;
  }
}

/** For a displaced tab: shows the right screen if the server no longer knows its player. */
export async function noticeIfUnknown() {
  const known = await ifKnown(currentToken()).catch(() => true);
  if (known || store.connection.value !== "displaced") return;
  // Erasing in another tab also makes the browser forget the token.
  store.connection.value = savedToken() ? "unknown" : "erased";
}

/** The players that this browser has been, newest first, so that a switch loses nobody. */
export const earlierPlayers = stored<Identity[]>(EARLIER_PLAYERS, [], playerScope);

export function forgetEarlierPlayer(token: string | null) {
  earlierPlayers.value = earlierPlayers.value.filter((earlier) => earlier.token !== token);
}

function become(token: string | null) {
  const leaving = currentToken();
  if (leaving) {
    earlierPlayers.value = [{ token: leaving, name: chosenName() }, ...earlierPlayers.value];
  }
  forgetEarlierPlayer(token);
  forgetRoom();
  replaceToken(token);
  store.welcome.value = null;
  lockedOut.value = false;
}

export function startAsNewPlayer() {
  batch(() => {
    become(null);
    connect();
  });
}

/** Makes a new player at a private server, unless this browser's own is known there after all. */
export async function enterWithPassword(password: string) {
  const token = (await ifKnown(currentToken())) ?? (await greet({ name: NAMELESS, password }));
  batch(() => {
    become(token);
    if (usesSocket) connect();
  });
}

export async function becomeSecondPlayer() {
  await ifKnown(currentToken()); // a banned player gets no second
  // A copy of a separate tab is that same player, until it drops the token.
  if (separateTab.value) replaceToken(null);
  separateTab.value = true;
  location.reload();
}

export async function signInAs(identity: Identity) {
  const asking = page.value;
  if (!(await ifKnown(identity.token))) throw new Error("this server does not know that link");
  if (page.value !== asking) return; // they went elsewhere meanwhile
  batch(() => {
    become(identity.token);
    name.value = ""; // the welcome gives it
    nameDraft.value = null;
    if (asking?.is === "identity") page.value = null;
    connect();
  });
}
