"""Analysis of Whot!: each seat's win chance and costliest moves, given what it could see."""

import random

from playhall_bots.common.chart import Chart, percent
from playhall_bots.games.whot.dqn.bot import DqnBot
from playhall_engine.records.replay import Replay
from playhall_engine.turn import turn_at
from playhall_games.whot.models import WhotMove
from playhall_protocol.finished_games import Advice, Analysis

TITLE = "Win chance, as each player could judge it"
MIN_COST = 3  # points of win chance; less is within the network's own error
MAX_PER_SEAT = 3


def analyse(replay: Replay) -> Analysis:
    seats = replay.record.seats
    chart = Chart("dqn", "win_chance", seats)
    chances = [1 / seats] * seats  # a seat's stands until its next turn
    mistakes: list[list[Advice]] = [[] for _ in range(seats)]
    assisted = set(replay.record.assisted or ())
    bot, rng = DqnBot(), random.Random(0)
    for index, (seat, played) in enumerate(replay.record.moves):
        turn = turn_at(replay.engine, seat, rng)  # the same that a bot in that seat would have had
        replay.engine.play(seat, played)
        values: dict[WhotMove, float] = dict(zip(turn.moves, bot.win_chances(turn), strict=True))
        # Of two moves that differ only in the call, the one with the call comes first.
        best = max(values, key=lambda move: values[move])
        chances[seat], cost = values[best], percent(values[best] - values[played])
        chart.points[index] = [0 if one in turn.table.out else chances[one] for one in range(seats)]
        if cost >= MIN_COST and index not in assisted:
            advice = Advice(index=index, seat=seat, played=played, better=best, cost=cost)
            mistakes[seat].append(advice)
    if result := replay.engine.result:
        chart.points[len(replay.record.moves)] = [seat in result.winners for seat in range(seats)]
    for own in mistakes:
        own.sort(key=lambda advice: -advice.cost)
    return chart.analysis(advice=[advice for own in mistakes for advice in own[:MAX_PER_SEAT]])
