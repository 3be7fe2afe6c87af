"""A minimal server on `websockets`, as a lower bound: it reads a move, and sends four views.

It has no rules, checks nothing and stores nothing. A room is named by the URL's path.
"""

import sys
from collections import defaultdict
from contextlib import suppress

import msgpack
import uvloop
from websockets.asyncio.server import ServerConnection, broadcast, serve
from websockets.exceptions import ConnectionClosed

from benchmarks.server.load import SEATS
from benchmarks.server.sockets import HOST

HAND = ["circle-3", "star-7", "cross-11", "square-14", "triangle-2"]
MOVES = [{"type": "play", "card": HAND[0]}, {"type": "draw"}]
TABLE = {"top": "circle-7", "market": 33, "hands": [len(HAND)] * SEATS}

rooms: dict[str, list[ServerConnection]] = defaultdict(list)
pack = msgpack.Packer().pack


def show(room: list[ServerConnection], seq: int, events: list[object]) -> None:
    for seat, socket in enumerate(room):
        prompt = {"id": seq, "moves": MOVES} if seat == seq % SEATS else None
        view = {"seq": seq, "table": TABLE, "hand": HAND, "events": events, "prompt": prompt}
        broadcast((socket,), pack(view))


async def serve_seat(socket: ServerConnection) -> None:
    room = rooms[socket.request.path]
    room.append(socket)
    if len(room) == SEATS:
        show(room, 0, [])
    with suppress(ConnectionClosed):
        while True:
            request = msgpack.unpackb(await socket.recv())
            show(room, request["prompt"] + 1, [request["move"]])


async def main(port: int) -> None:
    server = await serve(serve_seat, HOST, port, compression=None)
    await server.serve_forever()


if __name__ == "__main__":
    uvloop.run(main(int(sys.argv[1])))
