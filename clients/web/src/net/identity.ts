/** Switches this browser to another player, or to a new one. */
import { batch } from "@preact/signals";
import { type Identity, page } from "../route";
import type { Message } from "../types";
import { name, nameDraft } from "./playerName";
import { connect, forgetRoom } from "./session";
import { socketUrl, TIMEOUT_MS } from "./socket";
import * as store from "./store";
import { replaceToken } from "./token";

/** Checks a token on a socket and a slot of its own, so that a refusal costs nobody their seat. */
function check(token: string) {
  const socket = new WebSocket(socketUrl());
  const hello = { type: "hello", protocol: 1, token, slot: "identity-check" };
  return new Promise<void>((resolve, reject) => {
    const unreachable = () => reject(new Error("the server cannot be reached; try again shortly"));
    setTimeout(unreachable, TIMEOUT_MS);
    socket.onclose = unreachable;
    socket.onopen = () => socket.send(JSON.stringify(hello));
    socket.onmessage = (event) => {
      const message: Message = JSON.parse(event.data);
      if (message.type === "welcome") resolve();
      if (message.type !== "error") return;
      const wrong = message.code === "bad_token" || message.code === "bad_message";
      reject(new Error(wrong ? "this server does not know that link" : message.message));
    };
  }).finally(() => socket.close());
}

export function startAsNewPlayer() {
  batch(() => {
    forgetRoom();
    replaceToken(null);
    store.welcome.value = null;
    connect();
  });
}

export async function signInAs(identity: Identity) {
  const asking = page.value;
  await check(identity.token);
  if (page.value !== asking) return; // they went elsewhere meanwhile
  batch(() => {
    forgetRoom();
    replaceToken(identity.token);
    name.value = ""; // the welcome gives it
    nameDraft.value = null;
    store.welcome.value = page.value = null;
    connect();
  });
}
