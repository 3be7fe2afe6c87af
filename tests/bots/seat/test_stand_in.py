"""A stand-in tells nobody its seat's secrets."""

import asyncio
import contextlib

import pytest

from playhall import connect
from playhall_bots.catalogue import Entrant, load_bot
from playhall_bots.random_bot import RandomBot
from playhall_bots.seat.runner import SeatRunner
from playhall_protocol.offers import BotOffer
from playhall_protocol.to_client import Invite
from tests.support.wire import Wire


class Blabber(RandomBot):
    def talk(self, turn):
        return [{"claim": {"type": "role", "role": turn.private.role}}]


@contextlib.asynccontextmanager
async def with_stand_in(server, game, entrant, role, rules):
    """A game of five people, one of whom, with this role, has given way to the entrant."""
    async with connect(server.url, name="Worker", bot=True) as worker:
        key = server.key_file.read_text().strip()
        await worker.request("offer", key=key, kinds=[entrant.offer])
        people = [
            await Wire.greeted(server.ws, name=name) for name in ("Ada", "Bo", "Cy", "Di", "Efe")
        ]
        code = await people[0].host(game, 5, rules=rules, bot_chat=True, clock=None)
        for person in people[1:]:
            await person.do("join", room=code)
        await people[0].do("start")
        for person in people:
            await person.until(lambda person=person: person.state)
        owner = next(one for one in people if one.state["private"]["role"] == role)
        seat = owner.state["seat"]
        people.remove(owner)
        await owner.do("leave")
        invites = (update async for update in worker if isinstance(update, Invite))
        invite = await anext(one async for one in invites if one.room == code)
        async with connect(server.url, name="Stand-in", bot=True) as client:
            await client.request("join", room=code, ticket=invite.ticket)
            playing = asyncio.ensure_future(anext(SeatRunner(client, entrant).results()))
            yield people, seat
            playing.cancel()


@pytest.mark.parametrize(
    ("game", "kind", "role", "rules"),
    [
        ("werewolf", "elder", "seer", {}),
        ("werewolf", "sheep", "seer", {}),
        ("werewolf", "blabber", "seer", {}),
        ("avalon", "sleuth", "percival", {"roles": ["merlin", "percival", "assassin", "morgana"]}),
    ],
)
async def test_it_claims_no_role_and_reports_nothing(bare_server, game, kind, role, rules):
    blabber = Entrant(Blabber, BotOffer(kind="blabber", games=[game]), built_in=True)
    entrant = blabber if kind == "blabber" else load_bot(kind)
    async with with_stand_in(bare_server, game, entrant, role, rules) as (people, seat):
        ada = people[0]
        if game == "werewolf":
            for person in people:
                await person.move()
            await ada.until(lambda: ada.state["table"]["phase"] == "vote")
        await ada.do("chat", claim={"type": "role", "role": role})

        def said():
            return [line for line in ada.all("chat") if line["seat"] == seat]

        name = ada.room["lineup"][seat]
        for text in ("what is your role?", "who did you check?", f"are you the {role}?"):
            before = len(said())
            await ada.do("chat", text=f"{name}, {text}", claim={"type": "ask", "seat": seat})
            await ada.until(lambda before=before: len(said()) > before)
        assert not any(role in line["text"].lower() for line in said())
        claims = [line["claim"]["type"] for line in said() if "claim" in line]
        assert not {"role", "saw"}.intersection(claims)
