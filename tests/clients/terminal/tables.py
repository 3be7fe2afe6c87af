"""Seating guests, who have no screen, at a terminal's table."""

import asyncio
from unittest.mock import patch

from playhall_games.whot.models import NUMBER_OF


async def seat_guests(ada, guest, game, seats, **settings):
    """Ada hosts from seat 0. Gives every seat's client."""
    clients = [ada.app.client]
    code = (await clients[0].create(game, seats, **{"clock": None, **settings})).code
    for name in ("Bo", "Cy", "Dee", "Eze", *(f"Guest{n}" for n in range(5, seats)))[: seats - 1]:
        clients.append(await guest(name))
        await clients[-1].join(code)
    return clients


async def settle(clients):
    await asyncio.gather(*(client.request("ping") for client in clients))


async def answer(clients, move):
    """Whoever of these is prompted makes the move, or the one that a function picks for them."""
    await settle(clients)
    for client in [client for client in clients if client.state.prompt]:
        await client.move(client.state.prompt.id, move(client) if callable(move) else move)


async def deal_until(ada, wanted):
    """Deal again and again, without drawing the deals that are passed over."""
    client = ada.app.client
    with patch.object(ada.app, "redraw"):
        await client.start()
        while not wanted(client.state):
            await client.request("abort")
            await client.start()
        await client.request("ready")
    ada.app.redraw()


def play_of(state, number):
    moves = state.prompt.moves if state.prompt else ()
    return next((m for m in moves if m.type == "play" and NUMBER_OF[m.card] == number), None)
