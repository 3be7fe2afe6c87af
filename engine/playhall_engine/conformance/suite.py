"""`check_game`, which plays a game at random and runs every check along the way."""

import math
import random
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from pydantic_core import to_json

from playhall_engine.conformance import legality, narration, wire
from playhall_engine.conformance.common import Fault, View, require_same, whole_view
from playhall_engine.conformance.secrecy import Secrecy
from playhall_engine.conformance.shared_secrets import all_learnt_the_same, play_for_news
from playhall_engine.engine import AnyEngine, find_move
from playhall_engine.game import Game
from playhall_protocol.base import placeholders
from playhall_protocol.records import Record

MAX_MOVES = 10_000
_GAMES_A_TABLE, _FEWEST_GAMES = 2, 12  # fewer may never reach the move that leaks
_PROBED_POSITIONS = 6  # in a playthrough, besides the first of each kind
_NOT_REPEATABLE = (
    "the same seed and moves gave two different games. Use no randomness but self.random, "
    "share no state between engines, and change the game only in apply"
)


def check_game(
    game: Game,
    *,
    seats: int | None = None,
    rules: Mapping[str, object] | None = None,
    seed: int = 0,
    games: int | None = None,
) -> None:
    """Check that a game keeps to the interface and keeps its secrets, or raise AssertionError.

    It plays `games` random games at every size with the default rules, and with each preset at
    its fewest and most seats: by default two each, or more if that makes fewer than twelve in all.
    `seats` or `rules` narrows that to one size or one set of options.
    The same arguments always play the same games. docs/games-reference.md lists the checks.
    """
    given = {"seats": seats, "rules": rules, "seed": seed, "games": games}
    with _reported(game, given):
        secrecy = Secrecy(game)
        tables = _tables(game, seats, rules)
        if games is None:
            games = max(_GAMES_A_TABLE, math.ceil(_FEWEST_GAMES / len(tables)))
        for index, (size, options) in enumerate(tables):
            first = seed + index * games
            for number in range(first, first + games):
                with _reported(game, {"seats": size, "rules": options, "seed": number, "games": 1}):
                    _Playthrough(game, secrecy, size, options, number).run()
        if rules is None:  # other rules may well deal the hands face up
            for size in sorted({size for size, _ in tables}):
                secrecy.check_dealt_secrets(size, random.Random(seed))
            secrecy.check_samples_varied()


def _tables(
    game: Game, seats: int | None, rules: Mapping[str, object] | None
) -> list[tuple[int, Mapping[str, object]]]:
    sizes = range(game.min_seats, game.max_seats + 1) if seats is None else [seats]
    tables = [(size, rules or {}) for size in sizes]
    for preset in game.offer.presets:
        suited = [size for size in sizes if preset.min_seats <= size <= preset.max_seats]
        if rules is None and preset.rules:
            tables += [(size, preset.rules) for size in sorted({*suited[:1], *suited[-1:]})]
    return tables


class _Failure(AssertionError):
    """A fault that already says how to repeat it."""


@contextmanager
def _reported(game: Game, arguments: Mapping[str, object]) -> Iterator[None]:
    try:
        yield
    except _Failure:
        raise
    except Exception as error:
        fault = str(error) if isinstance(error, Fault) else f"it raised {error!r}"
        call = ", ".join(f"{key}={value}" for key, value in arguments.items() if value is not None)
        lines = [
            f"{game.name}: {fault}",
            *getattr(error, "__notes__", ()),
            f"To repeat it: check_game(game, {call})",
        ]
        cause = error.__cause__ if isinstance(error, Fault) else error
        raise _Failure("\n".join(lines)) from cause


class _Playthrough:
    """One random game: played plainly first, and then again from its record under every check."""

    def __init__(
        self, game: Game, secrecy: Secrecy, seats: int, options: Mapping[str, object], seed: int
    ) -> None:
        self.game, self.secrecy, self.seats = game, secrecy, seats
        self.rules = game.parse_rules(seats, options)
        self.rng = random.Random(seed)
        self.log: list[tuple[int, Any]] = []
        self.views: list[View] = []  # before each move, and at the end
        self.caused: list[tuple[str, ...]] = []  # the types of each move's events
        # Of the moves that told all seats the same thing in private, the first of each kind.
        self.told_all: dict[object, int] = {}
        self.made = 0  # moves, in the game being played

    def run(self) -> None:
        try:
            wire.check_rules(self.game, self.seats, self.rules)
            seeds = [self.rng.randbytes(32) for _ in range(8)]
            deals = [self.game.start(self.seats, self.rules, seed) for seed in seeds]
            self.secrecy.check_deals(deals)
            self._play(deals[0])
            record = Record(
                game=self.game.name,
                seats=self.seats,
                rules=self.rules.model_dump(mode="json"),
                seed=seeds[0].hex(),
                moves=tuple(self.log),
            )
            self._replay(*wire.reread(self.game, record))
        except Exception as error:
            last = f", the last being {self.log[self.made - 1]}" if self.made else ""
            error.add_note(f"This was after {self.made} moves{last}.")
            raise

    def _play(self, engine: AnyEngine) -> None:
        events: list[bytes] = []
        while True:
            legality.check_movers(engine)
            self.views.append(_view(engine, since=len(events)))
            events += map(to_json, engine.events[len(events) :])
            if engine.result:
                break
            if self.made == MAX_MOVES:
                raise Fault(f"the game did not end in {MAX_MOVES} random moves: give it a limit")
            seat = self.rng.choice(engine.to_move())
            move = self._choose(engine, seat)
            prompts = legality.open_prompts(engine, seat)
            self.log.append((seat, move))
            self.made += 1
            news = play_for_news(engine, seat, move)
            self.caused.append(tuple(event.type for event in engine.events[len(events) :]))
            if all_learnt_the_same(engine, news):
                self.told_all.setdefault((move.type, self.caused[-1], *news[seat]), self.made - 1)
            legality.check_prompts_last(prompts, legality.open_prompts(engine, seat))
        legality.check_ending(engine)
        if list(map(to_json, engine.events)) != events:
            raise Fault("a later move changed or removed an earlier event: copy its lists")
        # One of each type and a few more, since trying huge values is slow.
        played = [move for _, move in self.log]
        for move in [*{move.type: move for move in played}.values(), *played[:3]]:
            wire.check_move(self.game, move)

    def _choose(self, engine: AnyEngine, seat: int) -> Any:
        """Pick a legal move. Each type gets a fair share, and so does the first move listed."""
        moves = engine.moves(seat)
        if self.rng.random() < 0.3:
            return moves[0]
        kind = self.rng.choice(sorted({move.type for move in moves}))
        return self.rng.choice([move for move in moves if move.type == kind])

    def _replay(self, engine: AnyEngine, moves: list[Any]) -> None:
        narrator = self.game.narrator(self.rules, placeholders(self.seats))
        snapshots, told, kinds = wire.Snapshots(), 0, set()
        for made, view in enumerate(self.views):
            self.made = made
            require_same(view, _view(engine, since=told), _NOT_REPEATABLE)
            events, told = engine.events[told:], len(engine.events)
            seat = self.rng.randrange(self.seats) if engine.result else self.log[self.made][0]
            for viewer, news in ((seat, events), (self.rng.randrange(self.seats), [])):
                wire.check_state(self.game, engine, viewer, news)
                narration.check_words(narrator, engine, viewer, news)
            snapshots.take(engine, seat)
            if engine.result:
                break
            move = moves[self.made]
            if find_move(move, engine.moves(seat)) is None:
                raise Fault(f"{self.log[self.made][1]!r} is read from a record as {move!r}")
            caused = self.caused[made]
            kind = (move.type, min(len(engine.to_move()), 2), *(one.type for one in events), caused)
            if kind not in kinds or self.rng.random() < _PROBED_POSITIONS / len(moves):
                kinds.add(kind)
                probes = legality.probes(self.game, engine, moves, self.rng)
                legality.check_legal_moves(engine, seat, self.rng)
                legality.check_illegal_moves(engine, probes)
                self.secrecy.check_position(engine, seat, move, probes, self.rng)
            if made in self.told_all.values():
                self.secrecy.check_news(engine, seat, move, self.rng)
            engine.play(seat, move)
        legality.check_illegal_moves(engine, moves[-3:])
        snapshots.check()


def _view(engine: AnyEngine, since: int) -> View:
    return whole_view(engine) | {"the newest events": to_json(engine.events[since:])}
