"""Encoding a seat's observation as the network's input features.

The bot runs this on numpy arrays and training runs it on torch tensors, so it keeps to the
operations that the two share. Arrays are float32, apart from the indices `top` and `shape`.
"""

from types import ModuleType
from typing import NamedTuple

from playhall_bots.common.arrays import Array
from playhall_bots.games.whot.dqn.cards import MAX_SEATS, WhotCardArrays
from playhall_games.whot.models import SPECIALS, WhotRules

LAYOUT = 1  # of the features and the network; only features added at the end leave it the same
FEATURES = 393
OLDER_FEATURES = 368  # the first release's weights and checkpoints read only this many
UNLIMITED = 10_000  # more reshuffles than a deal has moves


class WhotObservation(NamedTuple):
    """What the seat to move knows, in each game of a batch.

    The `rival` axis has the other live seats in playing order. A rival of size 0 is padding.
    """

    legal: Array  # [game, action]
    hand: Array  # [game, kind]
    pile: Array  # [game, kind], played since the last shuffle
    top: Array  # [game]
    shape: Array  # [game]
    owed: Array  # [game]
    market: Array  # [game]
    reshuffles: Array  # [game], left
    sizes: Array  # [game, rival]
    ruled_out: Array  # [game, rival, kind]: how many of its cards are thought not to be that kind
    held_back: Array  # [game, rival]: how often it has played a card that it had passed over
    rules: Array  # [game, flag]
    double_decking: Array  # [game]: whether the rules allow it
    decking: Array  # [game]: whether this seat is in the middle of it


def rule_flags(rules: WhotRules) -> list[bool]:
    """Return the options that still matter after the deal, to a player who always calls."""
    return [
        *(number in rules.specials for number in SPECIALS),
        *(rules.defence == defence for defence in ("pass", "cancel", "none")),
        *(rules.finish_on_special == finish for finish in ("refused", "draws")),
        rules.whot_blocks,
        not rules.market_continues,
        rules.star_skips_two,
        rules.knockout,
    ]


def ruled_out_by_draw(ruled_out: Array, playable: Array, size: Array) -> Array:
    """Update `ruled_out` for a draw, which suggests that no card then held could be played."""
    return ruled_out + playable * (size - ruled_out)


def ruled_out_by_play(ruled_out: Array, of_played: Array, size: Array) -> Array:
    """Update `ruled_out` for a play, which leaves `size` cards.

    The card played may have been one of those for which another kind was ruled out.
    """
    return (ruled_out - (ruled_out - of_played).clip(0, 1)).clip(max=size)


def was_held_back(of_played: Array, size: Array) -> Array:
    """Return whether the kind played was ruled out for the whole hand. `size` is after the play."""
    return of_played > size


def encode(obs: WhotObservation, cards: WhotCardArrays, library: ModuleType) -> Array:
    """Return [game, FEATURES], beginning with the legal actions. `library` is numpy or torch."""

    def steps(amount: Array, count: int) -> Array:
        """Thermometer-code 3 as 1, 1, 1, 0, 0, which a network reads more exactly."""
        return (amount[..., None] - cards.counting[:count]).clip(0, 1).reshape(len(amount), -1)

    def by_rival(features: Array) -> list[Array]:
        """Flatten to [game, rival * feature], and pad with zeros for the missing seats."""
        features = features.reshape(len(features), -1)
        missing = features.shape[1] // rivals * (MAX_SEATS - 1 - rivals)
        return [features, library.broadcast_to(cards.counting[:1], (len(features), missing))]

    rivals = obs.sizes.shape[1]
    unseen = (cards.copies - obs.hand - obs.pile).clip(min=0)  # [game, kind]
    expected = _expected_hands(obs, unseen)  # [game, rival, kind]
    own = obs.hand @ cards.traits  # [game, trait]
    theirs = expected @ cards.traits  # [game, rival, trait]
    size = obs.hand.sum(-1)  # [game]
    seated = obs.sizes.clip(max=1)  # [game, rival]
    lead = (theirs[..., -1] - own[:, -1:]) * seated  # [game, rival], if counted now
    seats = seated.sum(-1) + 1  # [game]
    parts = [
        obs.legal,
        obs.hand,
        unseen,
        expected[:, 0],
        cards.number[obs.top],
        cards.shape[obs.shape],
        own[:, :-1] / 3,
        own[:, -1:] / 50,
        *by_rival(theirs[..., :-1] / 3),
        *by_rival((lead / 20).clip(-3, 3)),
        steps(size, 8),
        size[:, None] / 10,
        *by_rival(steps(obs.sizes, 6)),
        *by_rival(obs.sizes / 10),
        steps(obs.market, 16),
        obs.market[:, None] / 20,
        steps(obs.market % seats, 5),  # who takes the last card if everyone keeps drawing
        steps(obs.owed, 8),
        steps(obs.reshuffles, 3),
        obs.rules,
        obs.double_decking[:, None],
        obs.decking[:, None],
        (obs.hand @ cards.number - 1).clip(min=0) * obs.double_decking[:, None],  # spare cards
        *by_rival(steps(obs.held_back * seated, 2)),
    ]
    return library.concatenate(parts, axis=-1)


def _expected_hands(obs: WhotObservation, unseen: Array) -> Array:
    """Spread each unseen card over the places that could hold it, then fit the hands' sizes."""
    room = (obs.sizes[..., None] - obs.ruled_out).clip(min=0)  # [game, rival, kind]
    places = room.sum(1) + obs.market[:, None]  # [game, kind]
    expected = room * (unseen / places.clip(min=1))[:, None]
    return expected * (obs.sizes / expected.sum(-1).clip(min=0.1))[..., None]
