"""What one seat knows, as the network's input.

The bot runs this on numpy arrays and training runs it on torch tensors, so it keeps to the
operations that the two share. Arrays are float32, apart from the indices `top` and `shape`.
"""

from types import ModuleType
from typing import NamedTuple

from playhall_bots.games.whot.dqn.cards import MOST_SEATS, Array, Cards
from playhall_games.whot.models import SPECIALS, WhotRules

LAYOUT = 1  # of the features and the network; only features added at the end leave it the same
FEATURES = 393
OLDER_FEATURES = (368, 383)  # how many of the first of them older weights read
UNLIMITED = 10_000  # more reshuffles than a deal has moves


class View(NamedTuple):
    """`rival` counts the other live seats in playing order. One of size 0 is not there."""

    legal: Array  # [game, action]
    hand: Array  # [game, kind]
    pile: Array  # [game, kind], played since the last shuffle
    top: Array  # [game]
    shape: Array  # [game]
    owed: Array  # [game]
    market: Array  # [game]
    reshuffles: Array  # [game], left
    sizes: Array  # [game, rival]
    cleared: Array  # [game, rival, kind]: how many of its cards are thought not to be that kind
    held_back: Array  # [game, rival]: how often it has played a card that it had passed over
    rules: Array  # [game, flag]
    double_decking: Array  # [game]: whether the rules allow it
    decking: Array  # [game]: whether this seat is in the middle of it


def rule_flags(rules: WhotRules) -> list[bool]:
    """The options that still matter after the deal, to a player who always calls."""
    return [
        *(number in rules.specials for number in SPECIALS),
        *(rules.defence == defence for defence in ("pass", "cancel", "none")),
        *(rules.finish_on_special == finish for finish in ("refused", "draws")),
        rules.whot_blocks,
        not rules.market_continues,
        rules.star_skips_two,
        rules.knockout,
    ]


def cleared_by_draw(cleared: Array, playable: Array, size: Array) -> Array:
    """A seat that draws suggests that none of the cards it held could be played."""
    return cleared + playable * (size - cleared)


def cleared_by_play(cleared: Array, of_played: Array, size: Array) -> Array:
    """The card played may have been one of those cleared of another kind. `size` is after it."""
    return (cleared - (cleared - of_played).clip(0, 1)).clip(max=size)


def was_held_back(of_played: Array, size: Array) -> Array:
    """Whether every card in the hand had been cleared of the kind played. `size` is after it."""
    return of_played > size


def encode(view: View, cards: Cards, library: ModuleType) -> Array:
    """[game, FEATURES], beginning with the legal actions. `library` is numpy or torch."""

    def steps(amount: Array, count: int) -> Array:
        """3 becomes 1, 1, 1, 0, 0: a network reads exact small numbers better this way."""
        return (amount[..., None] - cards.counting[:count]).clip(0, 1).reshape(len(amount), -1)

    def by_rival(features: Array) -> list[Array]:
        """[game, rival * feature], and then zeros for the seats that these tables lack."""
        features = features.reshape(len(features), -1)
        missing = features.shape[1] // rivals * (MOST_SEATS - 1 - rivals)
        return [features, library.broadcast_to(cards.counting[:1], (len(features), missing))]

    rivals = view.sizes.shape[1]
    unseen = (cards.copies - view.hand - view.pile).clip(min=0)  # [game, kind]
    expected = _expected_hands(view, unseen)  # [game, rival, kind]
    own = view.hand @ cards.traits  # [game, trait]
    theirs = expected @ cards.traits  # [game, rival, trait]
    size = view.hand.sum(-1)  # [game]
    seated = view.sizes.clip(max=1)  # [game, rival]
    lead = (theirs[..., -1] - own[:, -1:]) * seated  # [game, rival], if counted now
    seats = seated.sum(-1) + 1  # [game]
    parts = [
        view.legal,
        view.hand,
        unseen,
        expected[:, 0],
        cards.number[view.top],
        cards.shape[view.shape],
        own[:, :-1] / 3,
        own[:, -1:] / 50,
        *by_rival(theirs[..., :-1] / 3),
        *by_rival((lead / 20).clip(-3, 3)),
        steps(size, 8),
        size[:, None] / 10,
        *by_rival(steps(view.sizes, 6)),
        *by_rival(view.sizes / 10),
        steps(view.market, 16),
        view.market[:, None] / 20,
        steps(view.market % seats, 5),  # who takes the last card if everyone keeps drawing
        steps(view.owed, 8),
        steps(view.reshuffles, 3),
        view.rules,
        view.double_decking[:, None],
        view.decking[:, None],
        (view.hand @ cards.number - 1).clip(min=0) * view.double_decking[:, None],  # spare cards
        *by_rival(steps(view.held_back * seated, 2)),
    ]
    return library.concatenate(parts, axis=-1)


def _expected_hands(view: View, unseen: Array) -> Array:
    """Spread each unseen card over the places that could hold it, then fit the hands' sizes."""
    room = (view.sizes[..., None] - view.cleared).clip(min=0)  # [game, rival, kind]
    places = room.sum(1) + view.market[:, None]  # [game, kind]
    expected = room * (unseen / places.clip(min=1))[:, None]
    return expected * (view.sizes / expected.sum(-1).clip(min=0.1))[..., None]
