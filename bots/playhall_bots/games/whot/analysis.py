"""Analysis of Whot!: each seat's win chance and costliest moves, given what it could see."""

import random
from statistics import fmean

from playhall_bots.common.chart import Chart, percent
from playhall_bots.games.whot.dqn.bot import DqnBot
from playhall_engine.records.replay import Replay
from playhall_engine.turn import turn_at
from playhall_games.whot import WHOT_GAME
from playhall_games.whot.engine import MISSED_CALL_PENALTY, Whot
from playhall_games.whot.models import Play, WhotMove, WhotTurn
from playhall_protocol.finished_games import MAX_ADVICE, Advice, Analysis

TITLE = "Win chance, as each player could judge it"
MIN_COST = 3  # points of win chance; less is within the network's own error
MAX_PER_SEAT = 3  # besides its missed calls
PENALTY_SAMPLES = 8


def analyse(replay: Replay) -> Analysis:
    seats = replay.record.seats
    chart = Chart("dqn", "win_chance", seats)
    chances = [1 / seats] * seats  # a seat's stands until its next turn
    mistakes: list[list[Advice]] = [[] for _ in range(seats)]
    missed_calls: list[list[Advice]] = [[] for _ in range(seats)]
    assisted = {*(replay.record.assisted or ()), *replay.record.handed_over()}
    bot, rng = DqnBot(), random.Random(0)
    for index, (seat, played) in enumerate(replay.record.moves):
        turn = turn_at(replay.engine, seat, rng)  # the same that a bot in that seat would have had
        replay.engine.play(seat, played)
        values: dict[WhotMove, float] = dict(zip(turn.moves, bot.win_chances(turn), strict=True))
        # Of two moves that differ only in the call, the one with the call comes first.
        best = max(values, key=lambda move: values[move])
        chances[seat], cost = values[best], percent(values[best] - values[played])
        chart.points[index] = [0 if one in turn.table.out else chances[one] for one in range(seats)]
        if index in assisted:
            continue
        if called := _with_the_call(turn, played):
            cost = max(1, percent(values[called] - _chance_after_penalty(bot, turn, played)))
            advice = Advice(index=index, seat=seat, played=played, better=called, cost=cost)
            missed_calls[seat].append(advice)
        elif cost >= MIN_COST:
            advice = Advice(index=index, seat=seat, played=played, better=best, cost=cost)
            mistakes[seat].append(advice)
    if result := replay.engine.result:
        chart.points[len(replay.record.moves)] = [seat in result.winners for seat in range(seats)]
    flagged: list[Advice] = []
    for calls, others in zip(missed_calls, mistakes, strict=True):
        own = calls + _costliest_first(others)[:MAX_PER_SEAT]
        flagged += _costliest_first(own[: MAX_ADVICE // seats])
    return chart.analysis(advice=flagged)


def _costliest_first(advice: list[Advice]) -> list[Advice]:
    return sorted(advice, key=lambda one: -one.cost)


def _with_the_call(turn: WhotTurn, played: WhotMove) -> Play | None:
    """Return the same play with its call, if one was due and was not made."""
    if turn.rules.calls == "auto" or not isinstance(played, Play) or played.announce:
        return None
    called = Play(card=played.card, request=played.request, announce=True)
    return called if called in turn.moves else None


def _chance_after_penalty(bot: DqnBot, turn: WhotTurn, played: WhotMove) -> float:
    """Value a missed call, which `dqn` never learned, as that play from a hand with the penalty."""
    chances = []
    for _ in range(PENALTY_SAMPLES):
        game = WHOT_GAME.sample(turn)
        assert isinstance(game, Whot)
        game.hands[turn.seat] += game.market[:MISSED_CALL_PENALTY]
        del game.market[:MISSED_CALL_PENALTY]
        burdened = turn_at(game, turn.seat, turn.rng, history=turn.history)
        chances.append(bot.win_chances(burdened)[burdened.moves.index(played)])
    return fmean(chances)
