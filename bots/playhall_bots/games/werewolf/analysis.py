"""Werewolf: how suspicious each seat looked to a spectator, day by day."""

from playhall_bots.common.chart import Chart
from playhall_bots.games.werewolf.elder.belief import belief_from
from playhall_bots.games.werewolf.elder.evidence import evidence_from, facts_of
from playhall_bots.social.claims import SeatClaim
from playhall_engine.records.replay import Replay
from playhall_protocol.finished_games import Analysis

TITLE = "Chance of being with the wolves after each dawn and vote, to a spectator"


def analyse(replay: Replay) -> Analysis:
    """Chart the game. The last point leaves out the last event, which reveals the roles."""
    engine, seats = replay.engine, replay.record.seats
    talk = [line for lines in replay.claims().values() for line in lines if line.to is None]
    chart = Chart("elder", "suspicion", seats)
    facts = facts_of(replay.rules, seats, [], [])

    def plot(moves: int) -> None:
        claims = [SeatClaim(line.seat, line.claim) for line in talk if line.at < moves]
        belief = belief_from(evidence_from(facts, tuple(dict.fromkeys(claims)), ()))
        chart.points[moves] = [belief.evil(seat) for seat in range(seats)]

    plot(0)
    for moves, step in enumerate(replay.steps(), 1):
        if step.events:
            if engine.result is None:
                facts = facts_of(replay.rules, seats, engine.events, engine.table().shown)
            plot(moves)
    return chart.analysis(chart.largest_shift())
