"""`random` and `streak` for a batch of games. The tests check them against the real bots."""

from functools import cache

import torch
from torch import Tensor

from playhall_bots.games.whot.dqn.cards import DRAW_ACTION, KIND_OF, KINDS, WHOT_KIND
from playhall_bots.games.whot.dqn.encoder import WhotObservation
from playhall_bots.games.whot.dqn.training.batched_whot import BatchedWhot
from playhall_bots.games.whot.streak import can_follow, card_preference
from playhall_games.whot.models import GENERAL_MARKET, HOLD_ON, NUMBER_OF, SUSPENSION

# The twelve cards that can keep the turn.
LINKS = [card for card in KINDS if NUMBER_OF[card] in (HOLD_ON, SUSPENSION, GENERAL_MARKET)]
_GOES_OUT = 100  # outscores a run of any length
_NO_RUN = -20  # stays negative when a run's length is added
_ORDERS = 2**15  # more than any card's `order`


def any_action(legal: Tensor) -> Tensor:
    so_far = legal.cumsum(1)  # [game, action]
    last = so_far[:, -1:]
    return torch.searchsorted(so_far, (torch.rand_like(last) * last).floor() + 1)[:, 0]


def random_action(legal: Tensor) -> Tensor:
    """Choose a play at random, and go to market only when there is none."""
    plays = legal[:, :DRAW_ACTION]
    return any_action(plays).masked_fill(plays.amax(1) == 0, DRAW_ACTION)


@cache
def _longest_runs() -> Tensor:
    """Return the most links that can be played in a row: [set of links as bits, first, last]."""
    count = len(LINKS)
    runs = torch.full((2**count, count, count), _NO_RUN, dtype=torch.int8)
    sets = torch.arange(2**count)
    sizes = (sets[:, None] >> torch.arange(count) & 1).sum(1)
    for size in range(1, count + 1):
        for first, link in enumerate(LINKS):
            held = sets[(sizes == size) & (sets >> first & 1 == 1)]
            seconds = [index for index, card in enumerate(LINKS) if can_follow(card, link)]
            runs[held, first] = runs[held - 2**first][:, seconds].amax(1) + 1
            runs[held, first, first] = 1
    return runs


class BatchedStreak:
    def __init__(self, games: BatchedWhot) -> None:
        device = games.index.device
        self._games = games
        self._runs = _longest_runs().to(device)
        self._links = torch.tensor([KIND_OF[card] for card in LINKS], device=device)
        advance, seats = games.tables.effects[..., 0], games.tables.seats[:, None]
        self._linking = (advance == 0) | ((advance == 2) & (seats == 2))  # [game, kind]
        self._bits = 2 ** torch.arange(len(LINKS), device=device)
        follows = [[can_follow(card, link) for link in LINKS] for card in KINDS]
        self._follows = torch.tensor(follows, device=device).float()  # [kind, link]
        ranking = sorted({card_preference(card) for card in KINDS})
        preference = [ranking.index(card_preference(card)) for card in KINDS]
        self._preference = torch.tensor(preference, dtype=torch.int32, device=device)  # [kind]

    def action(self, observation: WhotObservation) -> Tensor:
        games = self._games
        plays = observation.legal[:, : len(KINDS)] > 0  # [game, kind]
        score = self._run_scores(observation.hand) * len(KINDS) + self._preference
        score = score * _ORDERS - games.order[:, : len(KINDS)]  # the first held of equals
        kind = score.masked_fill(~plays, -_ORDERS).argmax(1)
        request = (observation.hand @ games.cards.of_shape.T).argmax(1)
        action: Tensor = kind + request * (kind == WHOT_KIND)
        return action.masked_fill(~plays.any(1), DRAW_ACTION)

    def _run_scores(self, hand: Tensor) -> Tensor:
        """Score the best run that starts with each card: [game, kind]."""
        tables = self._games.tables
        size = hand.sum(1, keepdim=True)
        links = (hand * self._linking)[:, self._links] > 0  # [game, link]
        others = hand * ~self._linking  # [game, kind]
        followed = others @ self._follows > 0  # [game, link]
        runs = self._runs[(links * self._bits).sum(1)]  # [game, first, last]
        length = (runs + followed[:, None]).amax(2).int()  # [game, link]

        # A run of the whole hand ends on its one card that is no link, if it has one.
        ends_plain = (others * (1 - tables.special)).sum(1) > 0
        finishes = ends_plain | ~(tables.finish_refused | tables.finish_draws)
        ending = _GOES_OUT * finishes - (tables.finish_refused & ~ends_plain).long()  # [game]
        scores = length + (length == size) * ending[:, None].int()
        singles = torch.ones_like(hand, dtype=torch.int32)
        return singles.index_copy(1, self._links, scores.clip(min=1))
