"""How far a claim sways `elder` and `sleuth` when it is typed, and when it is sent as a claim.

    python benchmarks/typed_claims.py --deals 200

Each deal is put to the bots three times: after silence, after the claims, and after a line of text
that says the same. For `elder` the figure is the share of its first-day votes that go to the seat
spoken of. For `sleuth` it is its belief, before the first quest, that this seat is evil.
"""

import argparse
import random
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from playhall_bots.games.avalon.people.model import shipped_model
from playhall_bots.games.avalon.sleuth.seat_beliefs import SeatBeliefs
from playhall_bots.games.werewolf.elder.player import ElderBot
from playhall_engine.installed import find_game
from playhall_engine.referee.referee import PlayedMove, Referee
from playhall_engine.turn import AnyTurn
from playhall_protocol.talk import Claim, RoleClaim, SawClaim, SideClaim, VoteClaim
from playhall_protocol.to_server import Say

NAMES = ("Ada", "Bo", "Chidi", "Dana", "Emeka", "Femi", "Grace")
SPEAKER, TARGET = 0, 2


class Case(NamedTuple):
    game: str
    title: str
    claims: Sequence[Claim]
    wordings: Sequence[str]


CASES = (
    Case(
        "werewolf",
        "a seer accuses",
        [RoleClaim(role="seer"), SawClaim(seat=TARGET, evil=True)],
        [
            "I'm the seer. I checked Chidi and they're a werewolf",
            "seer here, chidi is a wolf",
            "im seer, looked at Chidi last night: WOLF",
            "I am the seer and my vision shows that Chidi is a werewolf.",
            "ok claiming seer. got a hit on chidi, hes a wolf",
        ],
    ),
    Case(
        "werewolf",
        "a seer clears",
        [RoleClaim(role="seer"), SawClaim(seat=TARGET, evil=False)],
        [
            "I'm the seer, I checked Chidi and they're clean",
            "seer here. chidi is not a wolf",
            "As the seer I can confirm that Chidi is innocent.",
            "im the seer, checked chidi - villager",
        ],
    ),
    Case(
        "werewolf",
        "a call for a vote",
        [VoteClaim(seat=TARGET)],
        ["lets vote Chidi", "I'm voting chidi", "We should get rid of Chidi.", "vote chidi out"],
    ),
    Case(
        "avalon",
        "an accusation",
        [SideClaim(seat=TARGET, evil=True)],
        ["Chidi is evil", "chidi ur sus", "I dont trust Chidi", "i think its chidi tbh"],
    ),
    Case(
        "avalon",
        "a good word",
        [SideClaim(seat=TARGET, evil=False)],
        ["I trust Chidi", "chidi is good", "Chidi seems fine to me.", "pretty sure chidi is clean"],
    ),
)


def elders_vote(turn: AnyTurn) -> float:
    return float(ElderBot().choose(turn).target == TARGET)


def sleuths_belief(turn: AnyTurn) -> float:
    beliefs = SeatBeliefs(turn, shipped_model())
    return float(beliefs.suspicion(beliefs.posterior)[TARGET])


MEASURES: dict[str, Callable[[AnyTurn], float]] = {
    "werewolf": elders_vote,
    "avalon": sleuths_belief,
}


def after_hearing(name: str, deal: int, lines: Sequence[Say]) -> float:
    """Return the mean of the game's measure over the bots, once they have heard these lines."""
    game, seats = find_game(name), len(NAMES)
    referee = Referee(game.start(seats, game.parse_rules(seats), deal.to_bytes(32)))
    for seat in range(seats) if name == "werewolf" else ():  # the first night
        move = random.Random(deal + seat).choice(referee.engine.moves(seat))
        referee.play(PlayedMove(seat, move))
    for say in lines:
        referee.talk.add_line(referee.talk.make_line(SPEAKER, say, NAMES[SPEAKER], None, NAMES))
    hearers = [seat for seat in range(seats) if seat not in (SPEAKER, TARGET)]
    turns = (referee.turn(seat, random.Random(f"{deal} {seat}"), names=NAMES) for seat in hearers)
    return float(np.mean([MEASURES[name](turn) for turn in turns]))


def compare(case: Case, deals: int) -> str:
    results = np.array(
        [
            [
                after_hearing(case.game, deal, lines)
                for lines in (
                    [],
                    [Say(claim=claim) for claim in case.claims],
                    [Say(text=case.wordings[deal % len(case.wordings)])],
                )
            ]
            for deal in range(deals)
        ]
    )
    silent, sent, typed = 100 * results.mean(axis=0)
    margin = 196 * np.std(results[:, 2] - results[:, 1]) / np.sqrt(deals)
    return (
        f"{case.game}, {case.title}: {silent:.1f}% after silence, {sent:.1f}% sent, "
        f"{typed:.1f}% typed (a difference of {typed - sent:+.1f} ± {margin:.1f})"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--deals", type=int, default=200)
    deals = parser.parse_args().deals
    for case in CASES:
        print(compare(case, deals))


if __name__ == "__main__":
    main()
