"""Determinizations: samples of the hidden cards, drawn as the opponents' moves make likely."""

from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import cast

import numpy as np

from playhall_bots.common.arrays import Array
from playhall_bots.games.whot.dqn.cards import KIND_OF, KINDS, WHOT_KIND
from playhall_bots.games.whot.oga.beliefs import HandBelief
from playhall_bots.games.whot.public_state import WhotPublicState
from playhall_engine.stream import Stream
from playhall_games.whot import WHOT_GAME
from playhall_games.whot.engine import Whot
from playhall_games.whot.models import Reshuffled, WhotTurn
from playhall_games.whot.sampling import this_deal

INITIAL_SAMPLES = 4  # samples that the swaps start from
SWEEPS = 6  # swaps tried for each card in an opponent's hand
MAX_SWAPS = 150


class WhotDeterminizations:
    """Holds `count` layouts of the hidden cards that agree with a turn.

    Few of the samples that `turn.sample()` gives would fit an opponent who has often gone to
    market. So rather than weigh them, it swaps their hidden cards by the Metropolis rule.
    """

    def __init__(self, turn: WhotTurn, hands: Sequence[HandBelief], count: int) -> None:
        self._rng = np.random.default_rng(turn.rng.getrandbits(64))
        # The engines behind `turn.sample()`, whose cards can be moved.
        self._starts = [cast("Whot", WHOT_GAME.sample(turn)) for _ in range(INITIAL_SAMPLES)]
        self._rivals = [seat for seat in range(turn.seats) if seat != turn.seat]
        self._edges = [0, *accumulate(len(hands[seat]) for seat in self._rivals)]

        # [sample, place]: kinds, through the opponents' hands and then the market.
        cards = np.array([self._hidden(game) for game in self._starts])[
            np.arange(count) % INITIAL_SAMPLES
        ]
        in_market = np.zeros((turn.table.market, len(KINDS)))
        fit = np.vstack([*(hands[seat].log_likelihoods() for seat in self._rivals), in_market])
        self._swap(cards, fit, _market_of_kind(turn))
        held = self._edges[-1]
        cards[:, held:] = self._rng.permuted(cards[:, held:], axis=1)
        self._cards: list[list[str]] = np.array(KINDS)[cards].tolist()
        self._seed = turn.rng.randbytes(28)

    def game(self, sample: int) -> Whot:
        """Return a new engine for one sample. It has no events, and always shuffles alike."""
        game, cards = self._starts[sample % INITIAL_SAMPLES].branch(), self._cards[sample]
        for seat, (start, end) in zip(self._rivals, pairwise(self._edges), strict=True):
            game.hands[seat] = cards[start:end]
        game.market = cards[self._edges[-1] :]
        game.random = Stream(self._seed + sample.to_bytes(4))
        return game

    def _hidden(self, game: Whot) -> list[int]:
        hands = (card for seat in self._rivals for card in game.hands[seat])
        return [KIND_OF[card] for card in (*hands, *game.market)]

    def _swap(self, cards: Array, fit: Array, markets: Array) -> None:
        """Swap `cards` in place. `fit` is a log likelihood [place, kind]; `markets` is by kind."""
        (count, places), held = cards.shape, self._edges[-1]
        samples = np.arange(count)
        for swap in range(max(held, min(SWEEPS * held, MAX_SWAPS))):
            here, there = swap % held, self._rng.integers(places, size=count)
            one, other = cards[:, here].copy(), cards[samples, there]
            gain = fit[here, other] + fit[there, one] - fit[here, one] - fit[there, other]
            taken = (gain > -self._rng.exponential(size=count)) & (markets[one] == markets[other])
            cards[:, here] = np.where(taken, other, one)
            cards[samples, there] = np.where(taken, one, other)


def _market_of_kind(turn: WhotTurn) -> Array:
    """Return the market that each kind was last in. Only cards of one market may be swapped."""
    markets, reshuffles = np.zeros(len(KINDS), int), 0
    state = WhotPublicState(turn.seats, turn.rules)
    for event in state.follow(this_deal(turn.history)):
        if isinstance(event, Reshuffled):
            reshuffles += 1
            markets[[KIND_OF[card] for card in state.pile[:-1]]] = reshuffles
            markets[WHOT_KIND] = -1  # the five may now be of different markets, so they stay put
    return markets
