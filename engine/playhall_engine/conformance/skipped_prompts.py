"""Checks that whether a seat is prompted does not depend on a secret.

Everyone can see that a game waits, and can count its moves. So a game that spares a seat a prompt,
as when both of its cards are the same, tells the table about those cards.
"""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from pydantic_core import to_json

from playhall_engine.conformance.common import Fault, clone, public_view
from playhall_engine.engine import AnyEngine
from playhall_engine.game import Game

_TRIES = 3  # random ways of answering the next prompts, in each sample


@dataclass(frozen=True)
class _Stage:
    """How far a game has got, as everyone sees it."""

    revealed: tuple[bytes, ...]  # the new events that are in `Game.reveals`
    view: tuple[bytes, ...]


def check_no_prompt_is_skipped(
    game: Game, samples: Sequence[AnyEngine], since: int, rng: random.Random
) -> None:
    """Check that no sample needs further moves to get to where another one already is.

    The samples are of one position, which had `since` events, and one move has been made in all.
    """
    stages = [_stage(game, sample, since) for sample in samples]
    for sample, stage in zip(samples, stages, strict=True):
        ahead = {other for other in stages if other != stage and _may_lead_to(stage, other)}
        for _ in range(_TRIES if ahead else 0):
            if made := _moves_to(ahead, game, clone(sample), since, rng):
                seat, move = made[0]
                raise Fault(
                    f"a secret decides whether seat {seat} is prompted for {move!r}: with other "
                    "hidden parts, the game gets to the same place without that move. Everyone "
                    "can see the difference, so prompt the seat even when it has no real choice"
                )


def _moves_to(
    goals: set[_Stage], game: Game, engine: AnyEngine, since: int, rng: random.Random
) -> list[tuple[int, Any]]:
    """Play up to one round of random moves, and return them if they reach one of the goals."""
    made: list[tuple[int, Any]] = []
    while len(made) < engine.seats and not engine.result:
        seat = rng.choice(engine.to_move())
        made.append((seat, rng.choice(engine.moves(seat))))
        engine.play(*made[-1])
        stage = _stage(game, engine, since)
        if stage in goals:
            return made
        if not any(_may_lead_to(stage, goal) for goal in goals):
            break
    return []


def _stage(game: Game, engine: AnyEngine, since: int) -> _Stage:
    revealing = (event for event in engine.events[since:] if isinstance(event, tuple(game.reveals)))
    movers = None if engine.hides_turn() else sorted(engine.to_move())
    return _Stage(tuple(map(to_json, revealing)), (*public_view(engine).values(), to_json(movers)))


def _may_lead_to(stage: _Stage, later: _Stage) -> bool:
    return later.revealed[: len(stage.revealed)] == stage.revealed
