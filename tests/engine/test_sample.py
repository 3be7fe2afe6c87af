"""`turn.sample()`, for every installed game."""

import dataclasses
import random

import pytest

from playhall import Engine, PlayhallError, Refused
from playhall_engine.installed import find_game, installed_games
from playhall_engine.turn import turn_at
from playhall_protocol.codec import plain

TABLES = [
    pytest.param(game, seats, preset.rules, id=f"{game.name}-{preset.name}-{seats}")
    for game in installed_games().values()
    for preset in game.offer.presets[:4]
    for seats in {preset.min_seats, min(preset.max_seats, preset.min_seats + 2)}
] + [pytest.param(game, game.min_seats, {}, id=game.name) for game in installed_games().values()]


def known(turn):
    return turn.table, turn.private, list(turn.history), list(turn.moves)


def positions(game, seats, rules, rng, every):
    engine = game.start(seats, game.parse_rules(seats, rules), rng.randbytes(32))
    for _ in range(150):
        if engine.result:
            return
        if rng.random() < 1 / every:
            yield engine
        seat = rng.choice(engine.to_move())
        engine.play(seat, rng.choice(engine.moves(seat)))


def played_on(sample, seed, moves=40):
    """Everything that every seat is shown while random moves are made."""
    rng, shown = random.Random(seed), []
    while sample.to_move and len(shown) < moves:
        seat = rng.choice(sample.to_move)
        turn = sample.turn(seat)
        shown.append((seat, turn.table, turn.private, len(turn.history)))
        assert sample.moves(seat) == turn.moves
        sample.play(seat, rng.choice(turn.moves))
    return shown, sample.result


def a_turn(name="whot", seats=2):
    engine = find_game(name).start(seats)
    return turn_at(engine, engine.to_move()[0], random.Random(1))


@pytest.mark.parametrize(("game", "seats", "rules"), TABLES)
def test_a_sample_agrees_with_what_the_seat_knows_and_depends_on_nothing_else(game, seats, rules):
    rng = random.Random(f"{game.name}{seats}")
    checked = 0
    while checked < 6:
        for engine in positions(game, seats, rules, rng, every=12):
            seat, seed = rng.randrange(seats), rng.random()
            turn = turn_at(engine, seat, random.Random(seed))
            assert known(turn.sample().turn(seat)) == known(turn)
            # Another game, which differs from this one only in what the seat cannot know.
            twin = game.sample(turn_at(engine, seat, rng))
            here, there = (turn_at(one, seat, random.Random(seed)) for one in (engine, twin))
            assert played_on(here.sample(), seed, 15) == played_on(there.sample(), seed, 15)
            checked += 1


@pytest.mark.parametrize("game", installed_games().values(), ids=lambda game: game.name)
def test_a_copy_goes_its_own_way_and_leaves_the_turn_alone(game):
    rng = random.Random(3)
    for engine in positions(game, game.min_seats, {}, rng, every=10):
        turn = turn_at(engine, 0, rng)
        before = repr(known(turn))
        sample = turn.sample()
        expected = played_on(sample.copy(), 1)
        played_on(sample.copy(), 2)
        assert played_on(sample, 1) == expected
        assert repr(known(turn)) == before


@pytest.mark.parametrize("seats", [7, 15])
def test_a_werewolf_sample_bears_out_what_each_seat_was_shown_and_varies_the_rest(seats):
    game, rng = find_game("werewolf"), random.Random(seats)
    inspections, casts = 0, set()
    for _ in range(3):
        for engine in positions(game, seats, {}, rng, every=15):
            for seat in range(seats):
                turn = turn_at(engine, seat, rng)
                sample = turn.sample()
                roles = tuple(sample.turn(one).private.role for one in range(seats))
                assert sorted(roles) == sorted(engine.roles)
                for seen in turn.private.inspected:
                    assert (roles[seen.seat] == "werewolf") == seen.evil
                    inspections += 1
                casts.add(roles)
    assert inspections > 0 and len(casts) > 10


def test_a_sample_is_played_to_its_end_with_dicts():
    sample = a_turn().sample()
    assert sample.result is None
    while sample.to_move:
        (seat,) = sample.to_move
        sample.play(seat, plain(sample.turn(seat).moves[0]))
    assert sample.result.winners
    assert sample.turn(0).result == sample.result
    with pytest.raises(PlayhallError, match="the game is over"):
        sample.turn(0).sample()


def test_a_wrong_move_is_refused_with_the_reason():
    turn = a_turn()
    sample = turn.sample()
    for seat, move, reason in [
        (1 - turn.seat, {"type": "draw"}, "no move to make now"),
        (7, {"type": "draw"}, "no seat 7"),
        (turn.seat, {"type": "play"}, "card"),
        (turn.seat, a_turn("rps").moves[0], "unknown type .throw."),
    ]:
        with pytest.raises(Refused, match=reason):
            sample.play(seat, move)
    assert known(sample.turn(turn.seat)) == known(turn)


def test_each_sample_is_drawn_afresh():
    turn = a_turn()
    assert len({tuple(turn.sample().turn(1 - turn.seat).private.hand) for _ in range(5)}) == 5


def test_a_game_without_the_hook_says_so(monkeypatch):
    whot = find_game("whot")
    engine = type("Plain", (whot.engine,), {"fill_in": Engine.fill_in})
    monkeypatch.setitem(installed_games(), "whot", dataclasses.replace(whot, engine=engine))
    with pytest.raises(PlayhallError, match="Plain, does not define fill_in"):
        a_turn().sample()
