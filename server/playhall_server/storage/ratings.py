"""Ratings: what one outcome does to its players' skills.

OpenSkill is only ever asked about one side beating one other. Its handling of ties is faulty in
6.2 and is set to change, and players who lost together have shown nothing about each other.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import permutations
from statistics import fmean
from typing import NamedTuple

from openskill.models import ThurstoneMostellerFull

from playhall_protocol.outcome import Outcome, SeatOutcome, Verdict
from playhall_protocol.records import RecordPlayer

FIRST_RATING = 1000.0
PROVISIONAL_GAMES = 20  # a rating that rests on fewer is marked

_POINTS_PER_MU = 20  # so that a first win between newcomers is worth 85
# Skill is centred on zero, because a team's skill is its members' sum and sides can differ
# in size: with any other centre the larger side would be expected to win.
_FIRST_MU = 0.0
_FIRST_SIGMA = 25 / 3
# `tau` is the drift in skill from game to game. The usual 25/300 lets a run of luck in a card
# game reorder players who have hundreds of games behind them. So does the usual `gamma`, which
# slows the fall of sigma.
MODEL = ThurstoneMostellerFull(mu=_FIRST_MU, sigma=_FIRST_SIGMA, tau=0.02, gamma=lambda *_: 1.0)
_RANKS: dict[Verdict, int] = {"won": 0, "drew": 1, "stopped": 1, "lost": 2, "forfeited": 3}


class Skill(NamedTuple):
    mu: float = _FIRST_MU
    sigma: float = _FIRST_SIGMA
    games: int = 0

    @property
    def rating(self) -> float:
        """The number that is shown. Sigma is left out, or a game would raise even its losers'."""
        return FIRST_RATING + _POINTS_PER_MU * self.mu


class RatedGame(NamedTuple):
    game: str
    players: Sequence[RecordPlayer]  # by seat
    outcome: Outcome
    ended_ms: int = 0  # with `game_id`, it finds the rows of history that note each change
    game_id: str = ""

    @property
    def rated_as(self) -> list[str]:
        """Whose rating each seat has. It is empty for nobody's, which counts as a newcomer's."""
        return [f"bot:{one.kind}" if one.kind else one.player or "" for one in self.players]


def rate(game: RatedGame, known: Mapping[str, Skill]) -> dict[str, Skill]:
    """Return each player's new skill. A kind of bot that held several seats gets their mean."""
    players, seats = game.rated_as, game.outcome.seats
    before = [known.get(player, Skill()) for player in players]
    any_forfeit = bool(game.outcome.seats_that("forfeited"))
    by_player: dict[str, list[Skill]] = defaultdict(list)
    for player, seat, old, new in zip(players, seats, before, _updated(seats, before), strict=True):
        if player and seat.verdict != "stopped":
            changes = not any_forfeit or _counts_despite_forfeit(seat)
            by_player[player].append(new if changes else old)
    return {
        player: Skill(
            fmean(skill.mu for skill in skills),
            fmean(skill.sigma for skill in skills),
            skills[0].games + 1,
        )
        for player, skills in by_player.items()
    }


def _counts_despite_forfeit(seat: SeatOutcome) -> bool:
    """A forfeit costs only its own seat, and only a win at the table gains from such a game."""
    return seat.verdict == "forfeited" or (seat.verdict == "won" and not seat.by_forfeit)


def _updated(seats: Sequence[SeatOutcome], before: Sequence[Skill]) -> list[Skill]:
    """Return each seat's mu and sigma after a game, taken as a match between each pair of sides."""
    # A side whose members did not all share its fate is rated as two.
    grouped: dict[object, list[int]] = defaultdict(list)
    for number, seat in enumerate(seats):
        grouped[number if seat.side is None else (seat.side, seat.verdict)].append(number)
    after = list(before)
    for ahead, behind in permutations(grouped.values(), 2):
        first, second = seats[ahead[0]].verdict, seats[behind[0]].verdict
        is_draw = first == second == "drew"  # which is half a win each way
        if not is_draw and _RANKS[first] >= _RANKS[second]:
            continue
        weight = (1 if is_draw else 2) / len(grouped)  # a large table is still one game
        teams = [[MODEL.rating(*before[seat][:2]) for seat in side] for side in (ahead, behind)]
        winners, losers = MODEL.rate(teams, ranks=[1, 2])
        for number, rated in zip(ahead + behind, winners + losers, strict=True):
            old, so_far = before[number], after[number]
            after[number] = so_far._replace(
                mu=so_far.mu + weight * (rated.mu - old.mu),
                sigma=so_far.sigma * (rated.sigma / old.sigma) ** weight,
            )
    return after
