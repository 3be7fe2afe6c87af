"""Every assignment of a table's roles (a deal), and each seat's information set (a view)."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from math import prod
from typing import get_args

import numpy as np

from playhall_bots.common.arrays import Flags, Floats, Ints, groups, members
from playhall_games.avalon.models import EVIL_ROLES, EVIL_SEATS, Role, can_see

ROLES: tuple[Role, ...] = get_args(Role)
IS_EVIL = np.array([role in EVIL_ROLES for role in ROLES])

# The Assassin is taken to behave as any minion until the shot.
_BEHAVIOURS: tuple[Role, ...] = tuple(role for role in ROLES if role != "assassin")
_TRAITS = np.column_stack([np.eye(len(_BEHAVIOURS)), [role in EVIL_ROLES for role in _BEHAVIOURS]])
_MOST_SEATS = max(EVIL_SEATS)
_MARKINGS, _FRIENDS = 2**_MOST_SEATS, _MOST_SEATS + 1  # any set of seats; a seat or none
_VIEW_KEY = (_MOST_SEATS, len(_BEHAVIOURS), _MARKINGS, _FRIENDS)


def _behaviour(role: Role) -> int:
    return _BEHAVIOURS.index("minion" if role == "assassin" else role)


def _marks(role: Role, other: Role) -> bool:
    """Return whether `role` treats `other` as a seat that is, or seems, evil."""
    if role == "servant":
        return other in EVIL_ROLES  # shown nothing, but people give themselves away in talk
    return other in EVIL_ROLES and can_see(role, other)


def evil_teams(seats: int) -> tuple[tuple[int, ...], ...]:
    return groups(seats, EVIL_SEATS[seats])


def evil_members(seats: int) -> Floats:
    return members(seats, EVIL_SEATS[seats])


def consistent_teams(seats: int, sides: Mapping[int, bool]) -> Flags:
    """Return which `evil_teams` agree with `sides`, which says whether some seats are evil."""
    if not sides:
        return np.ones(len(evil_teams(seats)), bool)
    matches = evil_members(seats)[:, list(sides)] == list(sides.values())  # [evil team, side]
    agrees: Flags = matches.all(axis=1)
    return agrees


@dataclass(frozen=True)
class Views:
    """Information sets: for each, a seat and the private information that its moves depend on."""

    seat: Ints  # [view]
    traits: Floats  # [view, trait]: the behaviour of its role, and its side
    marked: Floats  # [view, seat]: the evil seats that it knows of, or senses
    friend: Floats  # [view, seat]: Merlin, for Percival

    @classmethod
    def from_keys(cls, seats: int, keys: Ints) -> "Views":
        seat, behaviour, marked, friend = np.unravel_index(keys, _VIEW_KEY)
        others = np.arange(seats)
        is_marked = (marked[:, None] >> others & 1) * (others != seat[:, None])  # never itself
        return cls(
            seat=seat,
            traits=_TRAITS[behaviour].astype(np.float32),
            marked=is_marked.astype(np.float32),
            friend=(friend[:, None] == others).astype(np.float32),
        )

    @property
    def evil(self) -> Floats:
        """1 for each view of an evil seat: [view]."""
        return self.traits[:, -1]

    def holds(self, role: Role) -> Floats:
        """Return 1 for each view that behaves as this role does: [view]."""
        return self.traits[:, _behaviour(role)]

    @cached_property
    def as_shown(self) -> "Views":
        """The views as dealt: a servant sees nothing, and Percival cannot tell his two apart."""
        doubled = self.friend * self.marked.any(axis=1, keepdims=True)  # Merlin, beside Morgana
        marked = self.marked * (1 - self.holds("servant"))[:, None] + doubled
        return Views(self.seat, self.traits, marked, self.friend - doubled)

    def span(self, seat: int) -> slice:
        """Return the slice that holds one seat's views, which are in order of seat."""
        return slice(*np.searchsorted(self.seat, (seat, seat + 1)).tolist())

    def __getitem__(self, span: slice | Ints) -> "Views":
        return Views(self.seat[span], self.traits[span], self.marked[span], self.friend[span])

    def totals(self, pairs: Floats) -> Floats:
        """Sum [seat, other, feature] over the marked seats and the friend: [view, 2 * feature]."""
        by_pair = pairs.reshape(-1, pairs.shape[-1])
        return (self._pairs @ by_pair).reshape(len(self.seat), -1)

    @cached_property
    def _pairs(self) -> Floats:
        """A matrix [view * 2, seat * other] that makes `totals` a single product."""
        count, seats = self.marked.shape
        pairs = np.zeros((count, 2, seats, seats), np.float32)
        pairs[np.arange(count), :, self.seat] = np.stack([self.marked, self.friend], axis=1)
        return pairs.reshape(count * 2, seats * seats)


@lru_cache(maxsize=1024)
def view_from(seats: int, seat: int, role: Role, sees: tuple[int, ...]) -> Views:
    """Return the one view, as shown, of a seat that holds `role`."""
    shown = np.zeros((1, seats), np.float32)
    shown[0, list(sees)] = 1
    is_friend = role == "percival" and len(sees) == 1
    traits = _TRAITS[[_behaviour(role)]].astype(np.float32)
    return Views(np.array([seat]), traits, shown * (not is_friend), shown * is_friend)


def view_keys(roles: Ints) -> Ints:
    """Return a number for each seat's view, from indices into ROLES. Both are [seat, deal]."""
    holders = _holders(roles)
    merlin = holders[ROLES.index("merlin")]
    merlin_seat = np.where(merlin, np.bitwise_count(merlin - 1), _MOST_SEATS)
    keys = np.zeros(roles.shape, np.int32)
    for index, role in enumerate(ROLES):
        marked = holders[[_marks(role, other) for other in ROLES]].sum(axis=0, dtype=np.int32)
        friend = merlin_seat if role == "percival" else _MOST_SEATS
        key = (_behaviour(role) * _MARKINGS + marked) * _FRIENDS + friend  # [deal]
        for seat, held in enumerate(roles == index):
            keys[seat] += held * key
    keys += np.arange(len(roles), dtype=np.int32)[:, None] * prod(_VIEW_KEY[1:])
    return keys


def _holders(roles: Ints) -> Ints:
    """Return the seats that hold each role, as bits: [role, deal]."""
    bits = (1 << np.arange(len(roles), dtype=np.int16))[:, None]
    return np.stack([((roles == role) * bits).sum(0, np.int16) for role in range(len(ROLES))])


def _arrangements(cast: tuple[Role, ...]) -> Ints:
    """Return each distinct order of the cast once: [seat, deal]."""
    seats, empty = len(cast), -1
    dealt = np.full((1, seats), empty, np.int8)  # [deal, seat]
    left = seats
    for role, count in Counter(cast).items():
        free = dealt == empty
        choices = np.where(members(left, count) > 0, ROLES.index(role), empty).astype(np.int8)
        grown = np.repeat(dealt[None], len(choices), axis=0)  # [choice, deal, seat]
        grown[np.broadcast_to(free, grown.shape)] = np.tile(choices, len(dealt)).ravel()
        dealt, left = grown.reshape(-1, seats), left - count
    return np.ascontiguousarray(dealt.T)


class Deals:
    """All the assignments of one cast: from 60 at five seats up to 151,200 at ten."""

    def __init__(self, cast: tuple[Role, ...]) -> None:
        self.cast = cast
        self.seats = seats = len(cast)
        self.roles = _arrangements(cast)  # [seat, deal]
        self._holders = _holders(self.roles)
        self.with_role = lru_cache(maxsize=256)(self._with_role)

        keys = view_keys(self.roles)
        in_use = np.zeros(prod(_VIEW_KEY), bool)
        for seat_keys in keys:  # a seat at a time is small enough for the processor's cache
            in_use.put(seat_keys, True)
        self.views = Views.from_keys(seats, np.flatnonzero(in_use))
        view_with_key = in_use.cumsum(dtype=np.int16) - 1
        self.view_of = np.stack([view_with_key.take(row) for row in keys])  # [seat, deal]

        team_with_bits = np.zeros(2**seats, np.int16)
        for index, team in enumerate(evil_teams(seats)):
            team_with_bits[sum(1 << seat for seat in team)] = index
        self.evil_team_of = team_with_bits[self._holders[IS_EVIL].sum(axis=0)]  # [deal]

    @cached_property
    def assignments(self) -> tuple[tuple[Role, ...], ...]:
        return tuple(tuple(ROLES[role] for role in deal) for deal in self.roles.T.tolist())

    @cached_property
    def shown_to(self) -> list[Views]:
        """Each seat's views, as the deal shows them."""
        return [self.views.as_shown[self.views.span(seat)] for seat in range(self.seats)]

    def by_evil_team(self, odds: Floats, among: Ints | slice = slice(None)) -> Floats:
        """Return the chance of each of the `evil_teams`, from the odds of the deals `among`."""
        totals = np.bincount(self.evil_team_of[among], odds, len(evil_teams(self.seats)))
        chances: Floats = totals / totals.sum()
        return chances

    def _with_role(self, seat: int, role: Role, sees: tuple[int, ...] | None = None) -> Ints:
        """Return the deals in which a seat has this role and, if given, sees just these seats."""
        deals = np.flatnonzero(self.roles[seat] == ROLES.index(role))
        if sees is None:
            return deals
        visible = [can_see(role, other) for other in ROLES]
        shown = self._holders[:, deals][visible].sum(axis=0) & ~(1 << seat)
        fitting: Ints = deals[shown == sum(1 << other for other in sees)]
        return fitting


deals_of = lru_cache(maxsize=8)(Deals)
