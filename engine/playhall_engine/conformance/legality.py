"""Checks of who may move, which moves are accepted, and how a game ends."""

import random
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import product
from typing import Any

from pydantic_core import to_json

from playhall_engine.conformance.common import Fault, View, clone, require_same, scalars, whole_view
from playhall_engine.engine import AnyEngine, find_move, listed_but_for_text
from playhall_engine.game import Game
from playhall_protocol.base import Result
from playhall_protocol.codec import plain
from playhall_protocol.errors import Refused
from playhall_protocol.free_text import free_text_of

CLOCK = 60.0  # any clock that a room might have
_LONGEST_REFUSAL = 500


def check_movers(engine: AnyEngine) -> None:
    """Check that `to_move`, `moves`, `mild_move`, `seconds` and `result` agree."""
    movers = list(engine.to_move())
    if engine.result and movers:
        raise Fault(f"the game is over, but to_move() is {movers}")
    if not engine.result and not movers:
        raise Fault("the game is stuck: to_move() is empty, and there is no result")
    with_moves = [seat for seat in range(engine.seats) if engine.moves(seat)]
    if sorted(movers) != with_moves:
        raise Fault(f"to_move() is {movers}, but the seats with moves() are {with_moves}")
    for seat in movers:
        mild = engine.mild_move(seat)
        if mild is not None and find_move(mild, engine.moves(seat)) is None:
            raise Fault(f"mild_move({seat}) is {mild!r}, which is not among moves({seat})")
    seconds = engine.seconds(CLOCK)
    if movers and seconds is not None and not seconds > 0:
        raise Fault(f"seconds({CLOCK}) is {seconds}, which leaves no time to move")


def check_ending(engine: AnyEngine) -> None:
    """Check that the winners and scores fit the seats, and that no seat is on two sides."""
    if not isinstance(engine.result, Result):
        raise Fault(f"the result should be a playhall.Result, not {engine.result!r}")
    if engine.result.scores is not None and len(engine.result.scores) != engine.seats:
        raise Fault(f"the scores, {engine.result.scores}, should have one number for each seat")
    sides = engine.sides()
    groups = {
        f"the winners, {engine.result.winners},": engine.result.winners,
        f"sides(), {sides},": [seat for side in sides.values() for seat in side],
    }
    for what, seats in groups.items():
        if len(set(seats)) < len(seats) or not set(seats) <= set(range(engine.seats)):
            raise Fault(f"{what} should name only seats of this table, and none twice")


def open_prompts(engine: AnyEngine, mover: int) -> dict[tuple[object, int], bytes]:
    """Return the moves offered to the seats other than `mover`, by phase and seat."""
    waiting = (seat for seat in engine.to_move() if seat != mover)
    return {(engine.phase(), seat): to_json(list(engine.moves(seat))) for seat in waiting}


def check_prompts_last(
    before: dict[tuple[object, int], bytes], after: dict[tuple[object, int], bytes]
) -> None:
    """Check that an open prompt's moves stay the same, since it is not sent again."""
    for (phase, seat), moves in after.items():
        if before.get((phase, seat), moves) != moves:
            raise Fault(f"another seat's move changed moves({seat}), but phase() is still {phase}")


def check_legal_moves(engine: AnyEngine, seat: int, rng: random.Random) -> None:
    """Check that no move is listed twice, and that listed moves can be made."""
    legal = list(engine.moves(seat))
    if len(set(map(to_json, legal))) < len(legal):
        raise Fault(f"moves({seat}) lists a move twice")
    for move in [legal[0], legal[-1], *rng.sample(legal, min(len(legal), 3))]:
        if free_text_of(type(move)) and (refusal := engine.judge_text(seat, move)):
            raise Fault(f"moves({seat}) lists {move!r}, but judge_text refuses its text: {refusal}")
        after = clone(engine)
        try:
            after.play(seat, move)
        except Exception as error:
            raise Fault(f"moves({seat}) lists {move!r}, but making it raised {error!r}") from error
        check_movers(after)


def probes(game: Game, engine: AnyEngine, played: Sequence[Any], rng: random.Random) -> list[Any]:
    """Return well-formed moves, legal or not: from any seat or time, and slight variations."""
    offered = [move for seat in engine.to_move() for move in engine.moves(seat)]
    moves = [move for pool in (played, offered) for move in rng.sample(pool, min(len(pool), 8))]
    for move in rng.sample(moves, min(len(moves), 4)):
        fields = plain(move)
        for key in vars(move):
            for value in _near(fields.get(key)):
                with suppress(Refused):
                    moves.append(game.parse_move(fields | {key: value}, request=True))
    return list({to_json(move): move for move in moves}.values())


def typed_secrets(game: Game, engine: AnyEngine, seat: int) -> list[Any]:
    """Return the seat's typed moves with each text that some seat holds in private."""
    typed = {type(move): move for move in engine.moves(seat) if free_text_of(type(move))}
    privates = (plain(engine.private(owner)) for owner in range(engine.seats) if typed)
    texts = {value for view in privates for _, value in scalars(view) if isinstance(value, str)}
    moves = []
    for model, move in typed.items():
        for field, text in product(free_text_of(model), sorted(texts)):
            with suppress(Refused):
                moves.append(game.parse_move(plain(move) | {field: text}))
    return moves


def _near(value: object) -> Iterator[object]:
    yield from (None, True, False, -1, 0, 2**31 - 1, "")
    if isinstance(value, int):
        yield from (value - 1, value + 1)
    elif isinstance(value, str):
        yield from (value.upper(), value[:-1], f"{value} {value}", "{0}", "\N{GAME DIE}")
    elif isinstance(value, list):
        yield from ([], value[1:], value[:1] * len(value), value + value[:1])
        yield from ([item, *value[1:]] for first in value[:1] for item in _near(first))


def refusals(engine: AnyEngine, seat: int, moves: Sequence[Any]) -> View:
    """Return what a seat is told when it tries each of these moves that is illegal."""
    legal, told = list(engine.moves(seat)), {}
    for move in moves:
        if find_move(move, legal) is not None:
            continue
        if listed_but_for_text(move, legal) and not engine.judge_text(seat, move):
            told[f"the refusal of {move!r}"] = to_json(None)
            continue
        try:
            engine.play(seat, move)
        except Refused as refusal:
            if not isinstance(refusal.message, str) or len(refusal.message) > _LONGEST_REFUSAL:
                raise Fault(f"why_illegal should give one short line for {move!r}") from None
            told[f"the refusal of {move!r}"] = to_json(refusal.message)
        except Exception as error:
            raise Fault(f"seat {seat}'s illegal {move!r} raised {error!r}") from error
        else:
            raise Fault(f"{move!r} was accepted, but is not among moves({seat})")
    return told


def check_illegal_moves(engine: AnyEngine, moves: Sequence[Any]) -> None:
    """Check that an unlisted move is refused from any seat, and changes nothing."""
    before = whole_view(engine) | {"events": to_json(engine.events)}
    for seat in range(engine.seats):
        refusals(engine, seat, moves)
    after = whole_view(engine) | {"events": to_json(engine.events)}
    require_same(before, after, "a refused move changed the game")
