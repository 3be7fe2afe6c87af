// The shedding game on boardgame.io, with its default store, which is in memory.

import { INVALID_MOVE } from "boardgame.io/dist/cjs/core.js";
import { Server } from "boardgame.io/dist/cjs/server.js";
import { deal, play, view } from "./shedding.js";

const shedding = {
  name: "shedding",
  disableUndo: true,
  setup: ({ random }) => deal(random.Shuffle),
  turn: { maxMoves: 1 },
  moves: {
    move: {
      client: false,
      move: ({ G, playerID, random }, request) =>
        play(G, Number(playerID), request, random.Shuffle) ? undefined : INVALID_MOVE,
    },
  },
  playerView: ({ G, playerID }) => view(G, Number(playerID)),
};

// The inner object is handed to Node's `listen`, and is the only way to name a host.
const address = { port: Number(process.argv[2]), host: "127.0.0.1" };
await Server({ games: [shedding], origins: [] }).run({ port: address });
