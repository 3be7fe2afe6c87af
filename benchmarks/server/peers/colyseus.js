// The shedding game on Colyseus, which stores nothing.
// Views go out as messages: its synchronised state is sent on a timer, not at each move.

import { Room, Server } from "@colyseus/core";
import { WebSocketTransport } from "@colyseus/ws-transport";
import { SEATS, deal, play, view } from "./shedding.js";

function shuffle(deck) {
  const cards = [...deck];
  for (let last = cards.length - 1; last > 0; last--) {
    const other = Math.floor(Math.random() * (last + 1));
    [cards[last], cards[other]] = [cards[other], cards[last]];
  }
  return cards;
}

class Shedding extends Room {
  maxClients = SEATS;
  game = deal(shuffle);

  onCreate() {
    this.patchRate = null; // there is no synchronised state to patch
    this.onMessage("move", (client, request) => {
      if (play(this.game, this.clients.indexOf(client), request, shuffle)) this.show();
      else client.send("refused");
    });
  }

  onJoin() {
    if (this.clients.length === SEATS) this.show();
  }

  show() {
    this.clients.forEach((client, seat) => client.send("view", view(this.game, seat)));
  }
}

const transport = new WebSocketTransport({ perMessageDeflate: false });
const server = new Server({ transport, greet: false });
server.define("shedding", Shedding);
await server.listen(Number(process.argv[2]), "127.0.0.1");
