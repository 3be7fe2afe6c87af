"""OpenSkill ratings: what one result does to its players."""

from collections import defaultdict
from collections.abc import Mapping
from statistics import fmean
from typing import NamedTuple

from openskill.models import BradleyTerryFull

# Skill is centred on zero, because a team's skill is its members' sum and sides can differ
# in size: with any other centre the larger side would be expected to win.
_FIRST_MU = 0.0
_FIRST_SIGMA = 25 / 3
# `tau` is the drift in skill from game to game. The usual 25/300 lets a run of luck in a card
# game reorder players who have hundreds of games behind them.
_MODEL = BradleyTerryFull(mu=_FIRST_MU, sigma=_FIRST_SIGMA, tau=0.02)


class Skill(NamedTuple):
    mu: float = _FIRST_MU
    sigma: float = _FIRST_SIGMA
    games: int = 0

    @property
    def rating(self) -> float:
        """A cautious estimate, on a scale where a newcomer has 1000."""
        return 1000 + 40 * (self.mu + 3 * (_FIRST_SIGMA - self.sigma))


class RatedSeat(NamedTuple):
    player: str  # empty for a seat that is nobody's, which counts as a newcomer's
    name: str
    bot: bool
    side: str | None  # None if it played alone
    won: bool
    assisted: bool  # most of its moves were made for it


class Outcome(NamedTuple):
    game: str
    seats: tuple[RatedSeat, ...]
    only: str | None = None  # if given, no other player's rating changes


def rate(outcome: Outcome, known: Mapping[str, Skill]) -> dict[str, Skill]:
    """Return each player's new skill. A kind of bot that held several seats gets their mean."""
    before = {seat.player: known.get(seat.player, Skill()) for seat in outcome.seats}
    # A side whose members did not all share its fate is rated as two.
    grouped: dict[object, list[RatedSeat]] = defaultdict(list)
    for number, seat in enumerate(outcome.seats):
        grouped[number if seat.side is None else (seat.side, seat.won)].append(seat)
    sides = list(grouped.values())
    if len(sides) < 2:
        return {}  # nobody had an opponent
    rated = _MODEL.rate(
        [[_MODEL.rating(*before[seat.player][:2]) for seat in side] for side in sides],
        ranks=[0 if side[0].won else 1 for side in sides],
    )
    by_player: dict[str, list[Skill]] = defaultdict(list)
    for side, ratings in zip(sides, rated, strict=True):
        for seat, rating in zip(side, ratings, strict=True):
            old, new = before[seat.player], Skill(rating.mu, rating.sigma)
            by_player[seat.player].append(old if seat.assisted and new.rating > old.rating else new)
    return {
        player: Skill(
            fmean(skill.mu for skill in skills),
            fmean(skill.sigma for skill in skills),
            before[player].games + 1,
        )
        for player, skills in by_player.items()
        if player and outcome.only in (None, player)
    }
