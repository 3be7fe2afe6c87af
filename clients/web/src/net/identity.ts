/** Becoming the player that another device is. */
import { batch } from "@preact/signals";
import { type Identity, page } from "../route";
import type { Message } from "../types";
import { connect, forgetRoom } from "./session";
import { PATIENCE_MS, socketUrl } from "./socket";
import * as store from "./store";

/** Says hello on a socket and a slot of its own, so that a refusal costs nobody their seat. */
function check({ token, name }: Identity) {
  const socket = new WebSocket(socketUrl());
  const hello = { type: "hello", protocol: 1, name, token, slot: "identity-check" };
  return new Promise<void>((resolve, reject) => {
    const unreachable = () => reject(new Error("the server cannot be reached; try again shortly"));
    setTimeout(unreachable, PATIENCE_MS);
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

export async function adopt(identity: Identity) {
  const asking = page.value;
  await check(identity);
  if (page.value !== asking) return; // they went elsewhere meanwhile
  batch(() => {
    forgetRoom();
    store.token.value = identity.token;
    store.name.value = identity.name;
    store.welcome.value = page.value = null;
    connect();
  });
}
