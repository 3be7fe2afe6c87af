import asyncio
import json
import random

import pytest

from playhall_bots.analysts import analyse
from playhall_bots.arena.game import play_game
from playhall_bots.catalogue import load_bot
from playhall_engine.installed import find_game
from playhall_engine.records.replay import replay
from playhall_engine.turn import turn_at
from playhall_games.whot.models import PACK
from playhall_protocol.base import MAX_FRAME_BYTES
from playhall_protocol.records import Record
from tests.support.command import playhall
from tests.support.wire import Wire


def played(game, kinds, seed=0, **rules):
    deal = random.Random(seed).randbytes(32)
    bots = [load_bot(kind).bot_class() for kind in kinds]
    rngs = [random.Random(seed * 16 + seat) for seat in range(len(kinds))]
    moves = play_game(game, find_game(game).parse_rules(len(kinds), rules), bots, deal, rngs).moves
    return Record(game=game, seats=len(kinds), rules=rules, seed=deal.hex(), moves=tuple(moves))


def test_whot_advice_is_for_the_careless_and_not_for_the_analyst():
    advice = [
        one for seed in range(10) for one in analyse(played("whot", ["dqn", "random"], seed)).advice
    ]
    assert len(advice) >= 10
    assert {one.seat for one in advice} == {1}
    assert all(one.played != one.better for one in advice)


def test_whot_advice_ignores_what_the_player_could_not_see():
    hand, top = ["circle-1", "circle-3", "star-1", "whot-20"], "circle-7"
    others = [card for card in PACK if card not in [*hand, top]]
    seen = set()
    for seed in range(5):
        random.Random(seed).shuffle(others)
        deal = {"hands": [hand, others[:4]], "top": top, "market": others[4:], "turn": 0}
        record = {"game": "whot", "seats": 2, "deal": deal, "moves": [[0, {"type": "draw"}]]}
        seen.add(analyse(Record.model_validate(record)))
    assert len(seen) == 1


def opened(hands, moves, **rules):
    top = "circle-7"
    market = [card for card in PACK if card != top and not any(card in hand for hand in hands)]
    deal = {"hands": hands, "top": top, "market": market, "turn": 0}
    record = {"game": "whot", "seats": 2, "rules": rules, "deal": deal, "moves": moves}
    return Record.model_validate(record)


@pytest.mark.parametrize(
    ("rest", "rules"), [(["star-4"], {}), (["star-4", "star-7"], {"semi_last_card": True})]
)
def test_a_missed_call_is_flagged_and_a_made_one_is_not(rest, rules):
    race = {"reshuffles": None, "defence": "cancel"}

    def advice(calls="required", **call):
        hands = [["circle-3", *rest], ["cross-10", "square-11", "square-13"]]
        moves = [[0, {"type": "play", "card": "circle-3", **call}]]
        return analyse(opened(hands, moves, calls=calls, **race, **rules)).advice

    (missed,) = advice()
    assert (missed.better.card, missed.better.announce) == ("circle-3", True)
    assert missed.cost >= 3
    assert advice(announce=True) == advice(calls="auto") == ()


@pytest.mark.parametrize(
    ("kind", "sizes"),
    [
        ("dqn", lambda bot: bot._observer._state.sizes),
        ("ngram", lambda bot: bot._tracker.state.sizes),
    ],
)
def test_the_bots_count_a_fixed_openings_hands_as_they_are(kind, sizes):
    hands = [["star-4", "star-3"], [f"cross-{number}" for number in (3, 7, 10, 11, 13, 14, 1, 2)]]
    game, bot = replay(opened(hands, [[0, {"type": "draw"}]])), load_bot(kind).bot_class()
    bot.choose(turn_at(game, 1, random.Random(0)))
    assert sizes(bot) == [3, 8]


def test_avalon_has_a_point_for_each_vote_and_suspicion_adds_up_to_the_evil_seats():
    record = played("avalon", ["logic"] * 7, lady=True)
    analysis = analyse(record)
    assert len(analysis.at) == 1 + sum(move.type == "propose" for _, move in record.moves)
    assert all(abs(sum(point) - 300) <= 4 for point in zip(*analysis.series, strict=True))
    assert 0 < analysis.turning_point < len(analysis.at)


def test_a_habit_shows_as_predictable_and_chance_does_not():
    rng, choices = random.Random(0), ["rock", "paper", "scissors"]
    moves = [
        [seat, {"type": "throw", "choice": choice}]
        for turn in range(400)
        for seat, choice in enumerate([choices[turn % 3], rng.choice(choices)])
    ]
    record = Record.model_validate(
        {"game": "rps", "seats": 2, "rules": {"rounds": 400}, "moves": moves}
    )
    analysis = analyse(record)
    assert (len(analysis.at), analysis.at[0], analysis.at[-1]) == (200, 0, 800)
    assert analysis.series[0][-1] > 95
    assert analysis.series[1][-1] < 42


@pytest.mark.parametrize(("game", "seats"), [("whot", 2), ("avalon", 5), ("oracle", 2)])
def test_a_game_stopped_before_its_first_move_can_be_analysed(game, seats):
    assert len(analyse(Record(game=game, seats=seats)).at) <= 1


def test_the_longest_analysis_fits_in_a_frame():
    analysis = analyse(played("whot", ["random"] * 6, knockout=True, reshuffles=None))
    assert len(analysis.at) == 200
    assert len(analysis.model_dump_json()) < MAX_FRAME_BYTES


@pytest.mark.parametrize(
    ("game", "seats", "title"),
    [("whot", 2, "Win chance"), ("avalon", 5, "the turning point"), ("rps", 2, "foreseen")],
)
@pytest.mark.slow
async def test_a_worker_and_review_give_the_same_analysis(server, game, seats, title):
    person = await Wire.greeted(server.ws)
    await person.host(game, seats, ["random"] * (seats - 1))
    await person.do("start")
    address = f"api/games/{person.room['game_id']}"
    assert [server.get(f"{address}/{part}")[0] for part in ("replay", "analysis")] == [404, 404]
    await person.play_out()
    while (answer := json.loads(server.get(f"{address}/analysis")[2]))["status"] == "pending":
        await asyncio.sleep(0.05)
    record = server.get(address)[2].decode()
    reviewed = playhall("review", "-", "--json", "--analysis", input=record).stdout
    assert json.loads(reviewed)["analysis"] == answer["analysis"]
    assert title in playhall("review", "-", input=record).stdout
