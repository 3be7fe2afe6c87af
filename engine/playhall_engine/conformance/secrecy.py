"""Checks that nothing a seat is sent depends on what it may not know.

`Game.sample` builds a game from one seat's knowledge alone, and draws the rest at random. If that
seat is sent anything different in the sample, then the real game told it more than it knows.
"""

import random
from collections import defaultdict
from collections.abc import Sequence
from itertools import zip_longest
from typing import Any

from pydantic_core import to_json

from playhall_engine.conformance.common import (
    Fault,
    View,
    are_allies,
    clone,
    public_view,
    require_same,
    seat_view,
)
from playhall_engine.conformance.legality import CLOCK, check_movers, refusals, typed_secrets
from playhall_engine.conformance.narration import words_told
from playhall_engine.conformance.shared_secrets import check_shared_news
from playhall_engine.conformance.skipped_prompts import check_no_prompt_is_skipped
from playhall_engine.engine import AnyEngine, find_move
from playhall_engine.game import Game
from playhall_engine.turn import turn_at

_DEALS = 60  # enough that a fair fill_in is all but sure to vary every dealt secret
_DRAWS = 6
_SAMPLES = 10  # in which a move is tried, so that a leak that needs a rare hand shows in some
_NEWS_SAMPLES = 40  # enough that two seats' own draws never agree in all of them


class Secrecy:
    """The secrecy checks for one game, which gather evidence over all its playthroughs."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._privates: dict[object, set[bytes]] = defaultdict(set)  # by rules, size and seat
        self._samples_vary = False

    def check_deals(self, deals: Sequence[AnyEngine]) -> None:
        """Check that the opening events do not depend on the seed, unless declared to."""
        for deal in deals[1:]:
            self._revealed(deals[0].events, deal.events, "two deals")

    def check_position(
        self, engine: AnyEngine, seat: int, move: Any, probes: Sequence[Any], rng: random.Random
    ) -> None:
        """Check what the mover and one other seat are told, before and after the move."""
        privates = _privates(engine)
        if not self._game.can_be_sampled:
            if len(set(privates)) > 1:
                raise Fault(
                    "the seats' private() differ, so define fill_in to have secrecy checked"
                )
            return
        for owner, private in enumerate(privates):
            self._privates[to_json(engine.rules), engine.seats, owner].add(private)
        for viewer in (seat, rng.randrange(engine.seats)):
            words = words_told(self._game, engine, viewer, after_others=True)
            sample = self._sample(engine, viewer, rng)
            tried = [*probes, *typed_secrets(self._game, engine, viewer)]
            require_same(
                _told(engine, viewer, tried),
                _told(sample, viewer, tried),
                f"seat {viewer} can tell the game from a sample built from what it knows. "
                "Either it is told a secret, or fill_in does not restore all that it knows",
            )
            require_same(
                words,
                words_told(self._game, sample, viewer, after_others=False),
                "the narrator shows something that it was not given for this viewer. One narrator "
                "serves every seat, so keep no notes of a private view, and never read the engine",
            )
            check_movers(sample)
            if not self._samples_vary:
                # Not from `rng`, or a playthrough could not be repeated without those before it.
                drawn = (self._sample(engine, viewer, random.Random(n)) for n in range(_DRAWS))
                self._samples_vary = any(_privates(one) != _privates(sample) for one in drawn)
        self._check_same_move(engine, seat, move, rng)
        self._check_sealed_choice(engine, seat, move, rng)

    def check_news(self, engine: AnyEngine, seat: int, move: Any, rng: random.Random) -> None:
        """Check a move that has told all seats the same thing in private. See `shared_secrets`."""
        # At the smallest table of a larger game, a secret between two seats is known to all.
        if not self._game.can_be_sampled or engine.seats < min(3, self._game.max_seats):
            return
        trials = [(clone(engine), seat, move)]
        for number in range(_NEWS_SAMPLES):
            sample = self._sample(engine, seat, rng)
            alike = [other for other in sample.moves(seat) if other.type == move.type]
            trials.append((sample, seat, rng.choice(alike) if number % 2 else move))
        check_shared_news(trials)

    def check_samples_varied(self) -> None:
        """After all playthroughs, check that samples varied the secrets, if there were any."""
        has_secrets = any(len(seen) > 1 for seen in self._privates.values())
        if has_secrets and self._game.max_seats > 1 and not self._samples_vary:
            raise Fault(
                "samples never vary the other seats' private(). Either fill_in does not draw them "
                "from self.random, or it copies them from a view that gives them away. "
                "If they are no secret, move them to table()"
            )

    def check_dealt_secrets(self, seats: int, rng: random.Random) -> None:
        """Check that a seat's samples vary each field that is dealt to a non-ally.

        This catches a leak that `fill_in` copies, and which therefore shows in the sample too.
        """
        if not self._game.can_be_sampled:
            return
        deals = [self._game.start(seats, seed=rng.randbytes(32)) for _ in range(_DEALS)]
        unvaried = {
            (viewer, owner, field)
            for owner in range(seats)
            for field in _differing([deal.private(owner) for deal in deals])
            for viewer in range(seats)
            if viewer != owner and not all(are_allies(deal, viewer, owner) for deal in deals)
        }
        for deal in deals:
            for viewer in sorted({viewer for viewer, _, _ in unvaried}):
                samples = [self._sample(deal, viewer, rng) for _ in range(3)]
                for owner in range(seats):
                    fields = _differing([sample.private(owner) for sample in samples])
                    unvaried -= {(viewer, owner, field) for field in fields}
        if unvaried:
            viewer, owner, field = min(unvaried)
            raise Fault(
                f"seat {viewer}'s samples never vary private({owner}).{field}, which is dealt at "
                "random. Either fill_in does not draw it from self.random, or it copies it from a "
                "view that gives it away. If it is no secret, move it to table()"
            )

    def _sample(self, engine: AnyEngine, viewer: int, rng: random.Random) -> AnyEngine:
        return self._game.sample(turn_at(engine, viewer, rng))

    def _check_same_move(self, engine: AnyEngine, seat: int, move: Any, rng: random.Random) -> None:
        """Check that a move looks the same to everyone, whatever the hidden parts are."""
        viewers = [seat if n % 2 else rng.randrange(engine.seats) for n in range(_SAMPLES)]
        drawn = (self._sample(engine, viewer, rng) for viewer in viewers)
        samples = [one for one in drawn if find_move(move, one.moves(seat)) is not None]
        # Where it is secret who has moved, a sample may have more moves to go, which is no leak.
        level = [one for one in samples if len(one.to_move()) == len(engine.to_move())]
        real, what = clone(engine), f"the game and a sample after seat {seat}'s {move!r}"
        events = real.play(seat, move)
        for sample in samples:
            if not self._revealed(events, sample.play(seat, move), what):
                fault = f"with no event that is in Game.reveals, everyone can tell apart {what}"
                require_same(public_view(real), public_view(sample), fault)
        check_no_prompt_is_skipped(self._game, [real, *level], len(engine.events), rng)

    def _check_sealed_choice(
        self, engine: AnyEngine, seat: int, move: Any, rng: random.Random
    ) -> None:
        """Check that a private choice, made while others choose too, is hidden from them."""
        others = [other for other in engine.moves(seat) if other != move]
        if len(engine.to_move()) < 2 or not others:
            return
        first, second, instead = clone(engine), clone(engine), rng.choice(others)
        events = first.play(seat, move), second.play(seat, instead)
        if first.private(seat) == second.private(seat):
            return
        what = f"seat {seat}'s secret choice of {move!r} and one of {instead!r}"
        if not self._revealed(*events, what):
            fault = f"others can tell apart {what}"
            require_same(public_view(first), public_view(second), fault)
            for other in range(engine.seats):
                if other != seat and not are_allies(engine, seat, other):
                    require_same(seat_view(first, other), seat_view(second, other), fault)

    def _revealed(self, first: Sequence[Any], second: Sequence[Any], what: str) -> bool:
        """Return whether either list has a revealing event. They must be equal up to it."""
        for pair in zip_longest(first, second):
            if any(isinstance(event, tuple(self._game.reveals)) for event in pair):
                return True
            if to_json(pair[0]) != to_json(pair[1]):
                raise Fault(
                    f"an event tells apart {what}: {pair[0]!r} and {pair[1]!r}. "
                    "If it is meant to show a secret or a random draw, name it in Game.reveals"
                )
        return False


def _told(engine: AnyEngine, seat: int, probes: Sequence[Any]) -> View:
    view = public_view(engine) | seat_view(engine, seat) | {"events": to_json(engine.events)}
    if engine.moves(seat):
        view[f"seconds({CLOCK})"] = to_json(engine.seconds(CLOCK))
        view[f"mild_move({seat})"] = to_json(engine.mild_move(seat))
    return view | refusals(engine, seat, probes)


def _privates(engine: AnyEngine) -> list[bytes]:
    return [to_json(engine.private(seat)) for seat in range(engine.seats)]


def _differing(models: Sequence[Any]) -> list[str]:
    """Return the fields that are not the same in all of these models."""
    first = vars(models[0])
    return [key for key in first if any(vars(model)[key] != first[key] for model in models)]
