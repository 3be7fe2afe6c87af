"""A bot that says which tables it plays is seated at no other."""

import asyncio

import pytest

from playhall import Bot, PlayhallError, Refused, connect
from playhall_bots.catalogue import entrant_of
from playhall_bots.online.joining import join_and_play
from playhall_bots.online.login import BotLogin
from playhall_bots.online.worker import Worker
from playhall_clients.terminal.setup.bots import default_bot
from playhall_engine.installed import find_game
from playhall_protocol.offers import BotOffer
from tests.support.command import playhall
from tests.support.wire import Wire


def entrant(**said):
    members = {"games": ("whot",), "choose": lambda self, turn: turn.moves[0], **said}
    return entrant_of(type("Picky", (Bot,), members))


def objection(offer, seats, **rules):
    return offer.objection("whot", seats, vars(find_game("whot").parse_rules(seats, rules)))


def join(server, code, **said):
    login = BotLogin(server.url)
    work = join_and_play(login, code, entrant(**said), name=None, games=None, pause=0)
    return asyncio.create_task(work)


@pytest.mark.parametrize("only_seats", [(2, 3), [3, 2], range(2, 4), {2, 3}])
def test_seats_may_be_any_collection(only_seats):
    offer = entrant(only_seats=only_seats).offer
    assert [seats for seats in range(2, 7) if not objection(offer, seats)] == [2, 3]


def test_rules_hold_at_every_size_and_a_list_gives_a_choice():
    offer = entrant(only_rules=[{"hand_size": 4}, {"hand_size": 5}]).offer
    assert not objection(offer, 6, hand_size=4) and not objection(offer, 2, hand_size=5)
    assert objection(offer, 2, hand_size=6).endswith("only with hand_size=4, or hand_size=5")


@pytest.mark.parametrize(
    ("said", "reason"),
    [
        ({"only_seats": "two"}, "only_seats should be a number"),
        ({"only_seats": 9}, "takes 2 to 6 seats, not 9"),
        ({"only_seats": ()}, "fit no table"),
        ({"only_rules": {"hand_sise": 4}}, "unknown option hand_sise"),
        ({"only_rules": {"hand_size": "four"}}, "hand_size"),
        ({"only_rules": "classic"}, "only_rules should be a dict"),
    ],
)
def test_a_mistake_is_named(said, reason):
    with pytest.raises(PlayhallError, match=reason):
        entrant(**said)


def test_a_class_may_use_the_names_of_a_packaged_bot_for_its_own_ends():
    offer = entrant(level=3, about=len, tables={}, seats=4, default_opponent="streak").offer
    assert offer == BotOffer(kind="Picky", games=("whot",))


def test_a_preferred_bot_is_the_default_only_at_its_tables():
    whot = find_game("whot").offer
    easy = BotOffer(kind="novice", games=("whot",), level="easy")
    own = entrant(only_seats=2).offer.model_copy(update={"preferred": True, "level": "hard"})
    assert [default_bot([easy, own], whot, seats, {}) for seats in (2, 3)] == [own, easy]


def test_the_arena_refuses_it_with_the_reason(tmp_path):
    source = "from playhall import Bot\nclass Duo(Bot):\n only_seats = 2\n choose = print"
    (tmp_path / "duo.py").write_text(source)
    arena = playhall("arena", "whot", tmp_path / "duo.py", "random", "random")
    assert arena.returncode == 1 and "it plays only with 2 seats" in arena.stderr


async def test_it_does_not_stay_in_a_room_of_another_size(bare_server):
    ada = await Wire.greeted(bare_server.ws)
    with pytest.raises(PlayhallError, match="it plays only with 2 seats"):
        await join(bare_server, await ada.host("whot", 3), only_seats=2)
    await ada.do("ping")
    assert ada.room["seats"][1:] == [None, None]


@pytest.mark.parametrize("change", [{"seats": 3}, {"rules": {"hand_size": 5}}])
async def test_it_leaves_and_tells_the_host_why_when_the_table_changes(bare_server, change):
    ada = await Wire.greeted(bare_server.ws)
    code = await ada.host("whot", 2, rules={"hand_size": 4})
    bot = join(bare_server, code, only_seats=2, only_rules={"hand_size": 4})
    await ada.until(lambda: ada.room["seats"][1])
    await ada.do("configure", **change)
    with pytest.raises(PlayhallError, match="no place for this bot"):
        await bot
    await ada.until(lambda: not ada.room["seats"][1])
    assert "only with 2 seats and with hand_size=4" in ada.last("chat")["text"]


async def test_a_host_cannot_invite_it_on_call_to_another_table(bare_server, tmp_path):
    login = BotLogin(bare_server.url, token_file=tmp_path / "token")
    on_call = asyncio.create_task(Worker(login, None, [entrant(only_seats=2)], 0).run())
    async with connect(bare_server.url, name="Ada") as ada:
        while not ada.bots:
            await anext(ada)
        await ada.create("whot", 3)
        with pytest.raises(Refused, match="it plays only with 2 seats"):
            await ada.add_bot("Picky")
        await ada.request("configure", seats=2)
        await ada.add_bot("Picky")
    on_call.cancel()


@pytest.mark.parametrize(("only_seats", "seats"), [(None, 2), ((3, 4), 3), (4, 4)])
async def test_a_short_tournament_table_shrinks_only_to_a_size_that_it_plays(
    bare_server, only_seats, seats
):
    ada = await Wire.greeted(bare_server.ws)
    await ada.do("create_tournament", game="whot", seats=4, format="swiss")
    code = ada.last("tournament")["code"]
    await ada.do("join_tournament", code=code)
    bot = join(bare_server, code, only_seats=only_seats)
    await ada.until(lambda: len(ada.last("tournament")["standings"]) == 2)
    await ada.do("start_tournament", code=code)
    await ada.until(lambda: ada.room)
    assert len(ada.room["seats"]) == seats
    await ada.do("cancel_tournament", code=code)
    await bot
