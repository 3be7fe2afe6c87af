"""Whatever numpy gives for a number, a flag or a list works in a move."""

import asyncio
import random

import numpy as np
import pytest
from pydantic import ValidationError

from playhall import Bot, Model, Refused, connect
from playhall_bots.arena.game import play_game
from playhall_bots.catalogue import Entrant
from playhall_bots.kit.faults import BotFault
from playhall_bots.random_bot import RandomBot
from playhall_bots.seat.runner import SeatRunner
from playhall_engine.turn import turn_at
from playhall_games.avalon import AVALON
from playhall_games.whot import WHOT_GAME
from playhall_protocol.offers import BotOffer


def as_array(value):
    return np.array(value)


def as_scalars(value):
    return list(np.array(value)) if isinstance(value, tuple) else np.array(value)[()]


def numpy_bot(convert, build):
    class NumpyBot(RandomBot):
        def choose(self, turn):
            move = super().choose(turn)
            fields = {key: convert(value) for key, value in move if key != "type"}
            return build(move, fields)

    return NumpyBot


def as_dict(move, fields):
    return {"type": np.str_(move.type), **fields}


def as_copy(move, fields):
    return move.model_copy(update=fields)


def as_model(move, fields):
    return type(move)(**fields)


def moves_of(bot_class):
    rules = AVALON.parse_rules(7, {"lady": True})
    bots, rngs = [bot_class() for _ in range(7)], [random.Random(seat) for seat in range(7)]
    return repr(play_game("avalon", rules, bots, bytes(32), rngs).moves)


@pytest.mark.parametrize("convert", [as_array, as_scalars])
@pytest.mark.parametrize("build", [as_dict, as_copy, as_model])
def test_the_arena_plays_the_same_game(convert, build):
    assert moves_of(numpy_bot(convert, build)) == moves_of(RandomBot)


@pytest.mark.parametrize("answer", [np.int64(0), {"type": "propose", "team": np.ones(2) / 2}])
def test_a_value_of_the_wrong_kind_is_still_a_fault(answer):
    class Wrong(Bot):
        def choose(self, turn):
            return answer

    with pytest.raises(BotFault, match="which is not a move"):
        moves_of(Wrong)


def test_a_game_builds_its_views_from_numpy_values():
    class Scores(Model):
        scores: list[int]

    assert Scores(scores=list(np.arange(2))).scores == [0, 1]
    with pytest.raises(ValidationError):
        Scores(scores=["1"])


def test_decoded_data_is_never_converted():
    with pytest.raises(Refused, match="should be a valid string"):
        WHOT_GAME.parse_move({"type": "play", "card": b"star-4"})


def test_a_sample_takes_a_numpy_seat():
    sample = turn_at(AVALON.start(5), 0, random.Random(0)).sample()
    seat = np.int64(sample.to_move[0])
    sample.play(seat, sample.moves(seat)[0])
    assert sample.turn(0).history[-1].seat == seat


async def test_over_a_connection(server):
    bot_class = numpy_bot(as_scalars, as_dict)
    entrant = Entrant(bot_class, BotOffer(kind="numpy", games=["avalon"]), built_in=False)
    async with connect(server.url, name="Numpy", bot=True) as client, asyncio.timeout(60):
        await client.create("avalon", 5)
        for _ in range(4):
            await client.add_bot("random")
        await client.start()
        await anext(update async for update in client if client.state and client.state.prompt)
        prompt = client.state.prompt
        fields = {key: as_array(value) for key, value in prompt.moves[0]}
        await client.move(prompt.id, fields)
        _, result = await anext(SeatRunner(client, entrant).results())
    assert result.winners
