"""What kind of company `sleuth` is: its strength among people, its manners, and its talk.

    python benchmarks/sleuth_company.py PEOPLE.jsonl.gz --seats 5 --games 2000 --seed 100

Tables have Merlin and the Assassin unless --roles says otherwise. Conditions that are compared
play the same deals with the same dice, and margins are 95% intervals.
"""

import argparse
import math
import random
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from statistics import fmean, stdev

import numpy as np
from merlin_finder import found_by_classifier

from playhall_bots.arena.game import play_game
from playhall_bots.bot import Bot
from playhall_bots.games.avalon.crowd import CrowdBot, habits
from playhall_bots.games.avalon.people.examples import Game, read_games
from playhall_bots.games.avalon.people.policy import crowd_policy
from playhall_bots.games.avalon.sleuth.player import KnightBot, SleuthBot, SquireBot
from playhall_bots.social.phrases import Line, line
from playhall_engine.installed import find_game
from playhall_engine.turn import turn_at
from playhall_games.avalon.engine import Avalon
from playhall_games.avalon.models import (
    EVIL_ROLES,
    Assassinate,
    AvalonMove,
    AvalonRules,
    AvalonTurn,
    Proposed,
    Role,
    Shot,
    Voted,
)
from playhall_protocol.talk import AskClaim, Chat, SideClaim

Seating = Callable[[int, Sequence[Role]], list[type[Bot]]]  # from the game's number and its roles


class Deaf(SleuthBot):
    def choose(self, turn: AvalonTurn) -> AvalonMove:
        return super().choose(replace(turn, talk=()))


class Silent(SleuthBot):
    def talk(self, turn: AvalonTurn) -> list[Line] | None:
        return None


class Flooding(SleuthBot):
    """An evil seat that accuses good ones as often as the kit lets it."""

    targets = 10

    def talk(self, turn: AvalonTurn) -> list[Line] | None:
        others = [(turn.seat + step) % turn.seats for step in range(1, turn.seats)]
        good = [seat for seat in others if seat not in turn.private.sees][: self.targets]
        accused = turn.rng.choices(good, k=3) if turn.result is None else []
        return [line("Evil!", SideClaim(seat=seat, evil=True)) for seat in accused]


class Hounding(Flooding):
    targets = 1


class Curious(SleuthBot):
    """Asks a seat after each vote, so that the talk holds everyone's reasons."""

    asked_after = 0

    def talk(self, turn: AvalonTurn) -> list[Line] | None:
        lines, events = super().talk(turn) or [], len(turn.history)
        if events > self.asked_after and isinstance(turn.history[-1], Voted) and not turn.result:
            self.asked_after = events
            seat = (turn.seat + turn.rng.randrange(1, turn.seats)) % turn.seats
            lines.append(line(f"Why, {turn.names[seat]}?", AskClaim(seat=seat)))
        return lines


@dataclass(frozen=True)
class Played:
    game: Game
    winners: Sequence[int]
    talk: Sequence[Chat]
    crowd_hits: float | None  # the chance that crowd's shot would have found Merlin

    @property
    def good_won(self) -> bool:
        return self.game.evil[0] not in self.winners


@dataclass(frozen=True)
class Table:
    seats: int
    rules: AvalonRules
    games: int
    seed: int

    def play(self, seating: Seating) -> list[Played]:
        return [self._play(number, seating) for number in range(self.games)]

    def _play(self, number: int, seating: Seating) -> Played:
        dice = random.Random(f"{self.seed}/{number}")
        seed = dice.randbytes(32)
        rngs = [random.Random(dice.random()) for _ in range(self.seats)]
        engine = find_game("avalon").start(self.seats, self.rules, seed)
        assert isinstance(engine, Avalon)
        bots = [kind() for kind in seating(number, engine.roles)]
        played, crowd_hits = play_game("avalon", self.rules, bots, seed, rngs), None
        for seat, move in played.moves:
            if isinstance(move, Assassinate):
                aims, chances = habits(crowd_policy(), turn_at(engine, seat, dice))
                crowd_hits = chances[aims.index(Assassinate(target=engine.roles.index("merlin")))]
            engine.play(seat, move)
        game = Game(self.rules, engine.roles, engine.events, engine.quest_cards)
        return Played(game, played.result.winners, played.talk, crowd_hits)


def report(what: str, values: Sequence[float] | Iterator[float]) -> None:
    values = [100.0 * value for value in values]
    margin = 1.96 * stdev(values) / math.sqrt(len(values))
    print(f"{what}: {fmean(values):.1f} ± {margin:.1f} (of {len(values):,})", flush=True)


def report_manners(who: str, games: Sequence[Game]) -> None:
    own_votes, shots = [], []
    for game in games:
        for event, following in zip(game.history, game.history[1:], strict=False):
            if isinstance(event, Proposed) and isinstance(following, Voted):
                own_votes.append(following.approvals[event.seat])
        if isinstance(shot := game.history[-1], Shot):
            shots.append(game.roles[shot.target])
    report(f"{who}: leaders who reject their own team", (not vote for vote in own_votes))
    if shots:
        report(f"{who}: shots that find Merlin", (role == "merlin" for role in shots))
        report(f"{who}: shots at an evil seat", (role in EVIL_ROLES for role in shots))


def report_crowds_shot(who: str, played: Sequence[Played]) -> None:
    if hits := [one.crowd_hits for one in played if one.crowd_hits is not None]:
        report(f"{who}: Merlin found by crowd's shot", hits)


def one_among(
    lone: type[Bot], rest: type[Bot], place: Callable[[int, Sequence[Role]], int]
) -> Seating:
    return lambda number, roles: [
        lone if seat == place(number, roles) else rest for seat in range(len(roles))
    ]


def strength(table: Table) -> None:
    """Each level in one seat among crowds, against a crowd in that seat."""
    wins = {}
    for kind in (CrowdBot, SquireBot, KnightBot, SleuthBot):
        played = table.play(one_among(kind, CrowdBot, lambda number, roles: number % len(roles)))
        held = [(number % table.seats, one) for number, one in enumerate(played)]
        wins[kind] = np.array([seat in one.winners for seat, one in held], float)
        report(f"{kind.__name__} wins", wins[kind].tolist())
        if kind is CrowdBot:
            report_manners("crowds", [one.game for one in played])
            continue
        report(f"{kind.__name__} gains", (wins[kind] - wins[CrowdBot]).tolist())
        as_merlin = [one for seat, one in held if one.game.roles[seat] == "merlin"]
        report_crowds_shot(f"{kind.__name__} among crowds", as_merlin)


def hiding(table: Table) -> None:
    """A table of sleuths, of whom one asks questions."""
    played = table.play(one_among(Curious, SleuthBot, lambda number, roles: number % len(roles)))
    report("sleuths: good wins", (one.good_won for one in played))
    report_manners("sleuths", [one.game for one in played])
    report_crowds_shot("sleuths", played)
    games = [(one.game, one.talk) for one in played]
    moves, talk = (found_by_classifier(games, with_talk) for with_talk in (False, True))
    report("A classifier finds Merlin from the moves", moves.tolist())
    report("and given the talk too gains", (talk - moves).tolist())


def listening(table: Table) -> None:
    """With the Lady. Good holders tell the truth, and evil ones say what suits them."""
    table = replace(table, rules=table.rules.model_copy(update={"lady": True}))
    hearing = table.play(lambda _, roles: [SleuthBot] * len(roles))
    deaf = table.play(lambda _, roles: [SleuthBot if one in EVIL_ROLES else Deaf for one in roles])
    report("Deaf good sleuths win", (one.good_won for one in deaf))
    pairs = zip(hearing, deaf, strict=True)
    report("Listening gains", (one.good_won - other.good_won for one, other in pairs))
    print(f"Lines a game: {fmean(len(one.talk) for one in hearing):.1f}")


def flooding(table: Table) -> None:
    """One evil seat among sleuths, loud or silent."""

    def first_evil(_: int, roles: Sequence[Role]) -> int:
        return next(seat for seat, role in enumerate(roles) if role in EVIL_ROLES)

    silent = table.play(one_among(Silent, SleuthBot, first_evil))
    for kind in (Flooding, Hounding):
        pairs = zip(silent, table.play(one_among(kind, SleuthBot, first_evil)), strict=True)
        report(f"{kind.__name__} gains", (quiet.good_won - loud.good_won for quiet, loud in pairs))


MEASURES = {measure.__name__: measure for measure in (strength, hiding, listening, flooding)}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("people", type=Path, nargs="?", help="recorded games, to compare with")
    parser.add_argument("--seats", type=int, choices=range(5, 11), default=5)
    parser.add_argument("--roles", default="merlin,assassin")
    parser.add_argument("--games", type=int, default=2000)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--only", choices=MEASURES, nargs="+", default=MEASURES)
    options = parser.parse_args()
    if options.people:
        recorded = read_games(options.people)
        report_manners("people", [game for game in recorded if len(game.roles) == options.seats])
    chosen_rules = AvalonRules(roles=options.roles.split(","))
    for name in options.only:
        MEASURES[name](Table(options.seats, chosen_rules, options.games, options.seed))
