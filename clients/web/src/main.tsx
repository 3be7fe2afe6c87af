// First, so that a game's own styles come after the shared ones.
import "./styles/index.css";

import { effect } from "@preact/signals";
import { render } from "preact";
import { App } from "./App";
import { loadServerInfo } from "./net/api";
import { connect, disconnect, usesSocket } from "./net/session";
import { welcome } from "./net/store";
import { restoreToken } from "./net/token";
import { page } from "./route";
import { guardDoubleTaps } from "./ui/doubleTap";

function start() {
  guardDoubleTaps();
  loadServerInfo();
  render(<App />, document.getElementById("app") as HTMLElement);

  // A link opened in a new tab must not take the seat of a tab that is playing, so these wait.
  effect(() => {
    if (page.value?.is === "screen") return usesSocket ? disconnect() : undefined;
    const needsNoPlayer = ["replay", "identity", "projector"].includes(page.value?.is ?? "");
    if (!usesSocket && !needsNoPlayer) connect();
  });

  effect(() => {
    const name = welcome.value?.server_name;
    if (name) document.title = name;
  });
}

restoreToken().then(start);
