"""Measure `sleuth`'s strength among `crowd`s, its behaviour beside people's, and its talk.

    python benchmarks/sleuth_company.py strength --seats 5 --games 2000 --seed 100
    python benchmarks/sleuth_company.py people --records PEOPLE.jsonl.gz

Tables have Merlin and the Assassin unless --roles says otherwise. Conditions that are compared
play the same deals with the same seeds. Margins are 95% intervals. The figures so far are printed
after every 250 deals.
"""

import argparse
import math
import random
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from pathlib import Path
from statistics import fmean, stdev

from playhall_bots.arena.game import play_game
from playhall_bots.games.avalon.crowd import CrowdBot
from playhall_bots.games.avalon.people.examples import RecordedGame, read_games
from playhall_bots.games.avalon.people.policy import crowd_policy
from playhall_bots.games.avalon.people.public_history import public_history
from playhall_bots.games.avalon.people.roles import view_from
from playhall_bots.games.avalon.sleuth.player import KnightBot, SleuthBot, SquireBot
from playhall_bots.kit.bot import Bot
from playhall_bots.social.phrases import Line, line
from playhall_engine.installed import find_game
from playhall_games.avalon.models import (
    EVIL_ROLES,
    AvalonMove,
    AvalonRules,
    AvalonTurn,
    Proposed,
    Role,
    Shot,
    Voted,
    can_see,
)
from playhall_protocol.talk import AskClaim, Chat, SideClaim

REPORT_EVERY = 250

Seating = Callable[[int, Sequence[Role]], Sequence[Bot]]  # from the deal's number and its roles


class Silent(SleuthBot):
    def talk(self, turn: AvalonTurn) -> list[Line] | None:
        return None


class Flooding(SleuthBot):
    """An evil seat that accuses the next few good ones after every event."""

    def __init__(self, victims: int) -> None:
        super().__init__()
        self._victims, self._events = victims, -1

    def talk(self, turn: AvalonTurn) -> list[Line] | None:
        if turn.result or len(turn.history) == self._events:
            return None
        self._events = len(turn.history)
        others = [(turn.seat + step) % turn.seats for step in range(1, turn.seats)]
        good = [seat for seat in others if seat not in turn.private.sees][: self._victims]
        return [
            line("Evil!", SideClaim(seat=seat, evil=True)) for seat in turn.rng.choices(good, k=3)
        ]


class Listener(SleuthBot):
    """A `sleuth` that may ignore claims, or question a seat after each vote."""

    def __init__(self, *, deaf: bool, curious: bool) -> None:
        super().__init__()
        self._deaf, self._curious, self._asked_after = deaf, curious, 0

    def choose(self, turn: AvalonTurn) -> AvalonMove:
        return super().choose(replace(turn, talk=()) if self._deaf else turn)

    def talk(self, turn: AvalonTurn) -> list[Line] | None:
        lines, events = super().talk(turn) or [], len(turn.history)
        is_news = events > self._asked_after and isinstance(turn.history[-1], Voted)
        if self._curious and is_news and not turn.result:
            self._asked_after = events
            seat = (turn.seat + turn.rng.randrange(1, turn.seats)) % turn.seats
            lines.append(line(f"Why, {turn.names[seat]}?", AskClaim(seat=seat)))
        return lines


@dataclass(frozen=True)
class Played:
    game: RecordedGame
    winners: Sequence[int]
    talk: Sequence[Chat]

    @property
    def good_won(self) -> bool:
        return self.game.evil[0] not in self.winners


Results = Mapping[str, Sequence[Played]]  # by condition, then by deal


@dataclass(frozen=True)
class Table:
    seats: int
    rules: AvalonRules
    games: int
    seed: int

    def with_lady(self) -> "Table":
        return replace(self, rules=self.rules.model_copy(update={"lady": True}))

    def compare(
        self, conditions: Mapping[str, Seating], summarise: Callable[[Results], None], *, talk: bool
    ) -> None:
        """Each deal is played in every condition in turn, so that they share cached beliefs."""
        results: dict[str, list[Played]] = {name: [] for name in conditions}
        for number in range(self.games):
            for name, seating in conditions.items():
                results[name].append(self.play(number, seating, talk=talk))
            if (number + 1) % REPORT_EVERY == 0 or number + 1 == self.games:
                print(f"\n{self.seats} seats, {number + 1:,} deals")
                summarise(results)

    def play(self, number: int, seating: Seating, *, talk: bool) -> Played:
        rng = random.Random(f"{self.seed}/{number}")
        seed = rng.randbytes(32)
        rngs = [random.Random(rng.random()) for _ in range(self.seats)]
        roles = find_game("avalon").start(self.seats, self.rules, seed).roles
        played = play_game("avalon", self.rules, seating(number, roles), seed, rngs, talk=talk)
        engine = played.referee.engine
        game = RecordedGame(self.rules, roles, engine.events, engine.quest_cards)
        return Played(game, played.result.winners, played.talk)


def report(what: str, shares: Iterable[float]) -> None:
    points = [100.0 * share for share in shares]
    if len(points) > 1:
        margin = 1.96 * stdev(points) / math.sqrt(len(points))
        print(f"{what}: {fmean(points):.1f} ± {margin:.1f} (of {len(points):,})", flush=True)


def crowd_hit_chance(game: RecordedGame) -> float:
    """Return the chance that `crowd`, in the shooter's seat, finds Merlin in this game."""
    seats, shooter = len(game.roles), game.roles.index(game.rules.shooter)
    others = [seat for seat in range(seats) if seat != shooter]
    partners = [seat for seat in others if can_see(game.rules.shooter, game.roles[seat])]
    among = [seat for seat in others if seat not in partners]
    public = public_history(seats, game.rules, game.history)
    view = view_from(seats, shooter, game.rules.shooter, tuple(partners))
    chances = crowd_policy().targets("shot", public, view, among)
    return float(chances[among.index(game.roles.index("merlin"))])


def shot_in(games: Iterable[RecordedGame]) -> list[tuple[RecordedGame, Role]]:
    """Return the games that came to a shot, each with the role that was hit."""
    endings = ((game, game.history[-1]) for game in games)
    return [(game, game.roles[last.target]) for game, last in endings if isinstance(last, Shot)]


def report_behaviour(who: str, games: Sequence[RecordedGame]) -> None:
    own_votes = [
        voted.approvals[proposed.seat]
        for game in games
        for proposed, voted in pairwise(game.history)
        if isinstance(proposed, Proposed) and isinstance(voted, Voted)
    ]
    shots = shot_in(games)
    report(f"{who}: leaders who reject their own team", (not vote for vote in own_votes))
    report(f"{who}: shots at an evil seat", (hit in EVIL_ROLES for _, hit in shots))
    report(f"{who}: shots that find Merlin", (hit == "merlin" for _, hit in shots))
    report(f"{who}: crowd's shot would find Merlin", (crowd_hit_chance(game) for game, _ in shots))


def strength(table: Table) -> None:
    """One sleuth among crowds, in each seat in turn, against a crowd in that seat."""

    def lone(kind: type[Bot]) -> Seating:
        return lambda number, roles: [
            kind() if seat == number % table.seats else CrowdBot() for seat in range(table.seats)
        ]

    def summarise(results: Results) -> None:
        seats = [number % table.seats for number in range(len(results["crowd"]))]
        won = {
            name: [seat in one.winners for seat, one in zip(seats, played, strict=True)]
            for name, played in results.items()
        }
        gains = [ours - theirs for ours, theirs in zip(won["sleuth"], won["crowd"], strict=True)]
        games = [one.game for one in results["sleuth"]]
        held = [game.roles[seat] for seat, game in zip(seats, games, strict=True)]
        report("crowd wins", won["crowd"])
        report("sleuth wins", won["sleuth"])
        report("sleuth gains", gains)
        for role in sorted(set(held)):
            report(
                f"  as {role}", (gain for gain, one in zip(gains, held, strict=True) if one == role)
            )
        as_merlin = shot_in(game for game, one in zip(games, held, strict=True) if one == "merlin")
        report(
            "crowd's shot would find sleuth's Merlin",
            (crowd_hit_chance(game) for game, _ in as_merlin),
        )
        shooting = (
            game for game, one in zip(games, held, strict=True) if one == table.rules.shooter
        )
        report(
            "sleuth's shot finds crowd's Merlin", (hit == "merlin" for _, hit in shot_in(shooting))
        )
        report_behaviour("crowds", [one.game for one in results["crowd"]])

    table.compare({"crowd": lone(CrowdBot), "sleuth": lone(SleuthBot)}, summarise, talk=False)


def levels(table: Table) -> None:
    """Each level against the next, side against side. Each deal is played both ways round."""

    def sides(good: type[Bot], evil: type[Bot]) -> Seating:
        return lambda _, roles: [evil() if role in EVIL_ROLES else good() for role in roles]

    def summarise(results: Results) -> None:
        pairs = zip(results["as good"], results["as evil"], strict=True)
        report(
            "The higher wins", ((good.good_won + (not evil.good_won)) / 2 for good, evil in pairs)
        )

    for lower, higher in pairwise((SquireBot, KnightBot, SleuthBot)):
        print(f"\n{higher.__name__} against {lower.__name__}")
        conditions = {"as good": sides(higher, lower), "as evil": sides(lower, higher)}
        table.compare(conditions, summarise, talk=False)


def talk(table: Table) -> None:
    """Sleuths with one silent evil seat; then it floods; then the good seats are deaf."""
    from merlin_finder import found_by_classifier  # needs torch, which the other measures do not

    def seated(*, flooding: bool = False, deaf: bool = False) -> Seating:
        def seating(number: int, roles: Sequence[Role]) -> list[Bot]:
            good = [seat for seat, role in enumerate(roles) if role not in EVIL_ROLES]
            asker = good[number % len(good)]
            bots: list[Bot] = [
                Listener(deaf=deaf and seat in good, curious=seat == asker)
                for seat in range(table.seats)
            ]
            first_evil = min(set(range(table.seats)) - set(good))
            victims = 1 if number % 2 else len(good)  # in every other deal it accuses just one seat
            bots[first_evil] = Flooding(victims) if flooding else Silent()
            return bots

        return seating

    def summarise(results: Results) -> None:
        usual = results["usual"]
        report("Good wins", (one.good_won for one in usual))
        for name, what in (("deaf", "Listening gains good"), ("flood", "Flooding gains evil")):
            pairs = zip(usual, results[name], strict=True)
            report(what, (one.good_won - other.good_won for one, other in pairs))
        report_behaviour("sleuths", [one.game for one in usual])
        games = [(one.game, one.talk) for one in usual]
        moves, both = (found_by_classifier(games, with_talk) for with_talk in (False, True))
        report("A classifier finds Merlin from the moves", moves.tolist())
        report("Given the talk too, it gains", (both - moves).tolist())

    conditions = {"usual": seated(), "deaf": seated(deaf=True), "flood": seated(flooding=True)}
    table.with_lady().compare(conditions, summarise, talk=True)


def listening(table: Table) -> None:
    """Good sleuths, who report the Lady truly, against evil crowds; then the sleuths are deaf."""

    def seated(*, deaf: bool) -> Seating:
        return lambda _, roles: [
            CrowdBot() if role in EVIL_ROLES else Listener(deaf=deaf, curious=False)
            for role in roles
        ]

    def summarise(results: Results) -> None:
        pairs = zip(results["usual"], results["deaf"], strict=True)
        report("Good wins", (one.good_won for one in results["usual"]))
        report("Listening gains good", (one.good_won - other.good_won for one, other in pairs))

    conditions = {"usual": seated(deaf=False), "deaf": seated(deaf=True)}
    table.with_lady().compare(conditions, summarise, talk=True)


def hiding(table: Table) -> None:
    """A table of sleuths with no Lady and no talk."""

    def summarise(results: Results) -> None:
        report("Good wins", (one.good_won for one in results["sleuths"]))
        report_behaviour("sleuths", [one.game for one in results["sleuths"]])

    table.compare({"sleuths": lambda _, roles: [SleuthBot() for _ in roles]}, summarise, talk=False)


def people(records: Path) -> None:
    """Report the behaviour of recorded people, for comparison."""
    games = [game for game in read_games(records) if len(game.roles) in (5, 7)]
    for seats in (5, 7):
        report_behaviour(f"{seats} people", [game for game in games if len(game.roles) == seats])


MEASURES = {measure.__name__: measure for measure in (strength, levels, talk, listening, hiding)}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measure", choices=[*MEASURES, "people"])
    parser.add_argument("--records", type=Path, help="for `people`")
    parser.add_argument("--seats", type=int, choices=range(5, 11), default=5)
    parser.add_argument("--roles", default="merlin,assassin")
    parser.add_argument("--games", type=int, default=2000)
    parser.add_argument("--seed", type=int, default=100)
    options = parser.parse_args()
    if options.measure != "people":
        rules = AvalonRules(roles=options.roles.split(","))
        MEASURES[options.measure](Table(options.seats, rules, options.games, options.seed))
    elif options.records:
        people(options.records)
    else:
        parser.error("`people` needs --records")
