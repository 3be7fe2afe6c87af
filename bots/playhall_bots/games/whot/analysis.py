"""Analysis of Whot!: each seat's win chance and costliest moves, given what it could see."""

import random
from collections.abc import Iterator
from typing import NamedTuple

from playhall_bots.common.chart import Chart, percent
from playhall_bots.games.whot.dqn.bot import DqnBot
from playhall_engine.records.replay import Replay
from playhall_engine.turn import turn_at
from playhall_games.whot.models import WhotMove
from playhall_protocol.finished_games import Advice, Analysis

TITLE = "Win chance, as each player could judge it"
MIN_COST = 3  # points of win chance; less is within the network's own error
MAX_PER_SEAT = 3


class MoveEvaluation(NamedTuple):
    chance: float  # with the best move
    advice: Advice
    out: list[int]


def analyse(replay: Replay) -> Analysis:
    seats = replay.record.seats
    chart = Chart("dqn", "win_chance", seats)
    chances = [1 / seats] * seats  # a seat's stands until its next turn
    mistakes: list[list[Advice]] = [[] for _ in range(seats)]
    assisted = set(replay.record.assisted or ())
    for chance, advice, out in _evaluate_moves(replay):
        chances[advice.seat] = chance
        chart.points[advice.index] = [0 if seat in out else chances[seat] for seat in range(seats)]
        if advice.cost >= MIN_COST and advice.index not in assisted:
            mistakes[advice.seat].append(advice)
    if result := replay.engine.result:
        chart.points[len(replay.record.moves)] = [seat in result.winners for seat in range(seats)]
    for own in mistakes:
        own.sort(key=lambda advice: -advice.cost)
    return chart.analysis(advice=[advice for own in mistakes for advice in own[:MAX_PER_SEAT]])


def _evaluate_moves(replay: Replay) -> Iterator[MoveEvaluation]:
    """Evaluate each move from the same `Turn` that a bot in that seat would have had."""
    bot, engine, rng = DqnBot(), replay.engine, random.Random(0)
    for index, (seat, played) in enumerate(replay.record.moves):
        turn = turn_at(engine, seat, rng)
        engine.play(seat, played)
        chances: dict[WhotMove, float] = dict(zip(turn.moves, bot.win_chances(turn), strict=True))
        # Of two moves that differ only in the call, the one with the call comes first.
        best = max(chances, key=lambda move: chances[move])
        cost = percent(chances[best] - chances[played])
        advice = Advice(index=index, seat=seat, played=played, better=best, cost=cost)
        yield MoveEvaluation(chances[best], advice, turn.table.out)
