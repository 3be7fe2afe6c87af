"""A vectorised Whot! environment. The tests check it against the engine, move for move.

Everybody always calls "last card", and a knockout is one deal, won by all who survive it.
Every tensor keeps its shape and its storage, so that a step can be recorded as a CUDA graph.
"""

from collections.abc import Sequence

import torch
from torch import Tensor

from playhall_bots.games.whot.dqn.cards import (
    CARDS,
    DRAW_ACTION,
    KINDS,
    MAX_SEATS,
    WHOT_KIND,
    WhotCardArrays,
    playable_row,
)
from playhall_bots.games.whot.dqn.encoder import (
    WhotObservation,
    encode,
    ruled_out_by_draw,
    ruled_out_by_play,
    was_held_back,
)
from playhall_bots.games.whot.dqn.training.batched_rules import BatchedRules, WhotSetup
from playhall_bots.games.whot.dqn.training.tensor_ops import (
    assign,
    keep_freed_memory,
    pick_each,
    rows_with,
    shuffled,
)
from playhall_games.whot.engine import MAX_MOVES
from playhall_games.whot.models import PACK, SHAPES, VALUE_OF

# A card's place is a seat or one of these.
MARKET, PILE = MAX_SEATS, MAX_SEATS + 1


class BatchedWhot:
    """Many games stepped together. The `card` axis is the pack's 54, with the five Whots last."""

    def __init__(self, tables: Sequence[WhotSetup], device: torch.device) -> None:
        keep_freed_memory()
        self.tables = BatchedRules(tables, device)
        self.cards = WhotCardArrays(*(torch.tensor(fact, device=device) for fact in CARDS))
        self.index = torch.arange(len(tables), device=device)
        self._seat = torch.arange(MAX_SEATS, device=device)
        self._max_seats = max(table.seats for table in tables)
        self._values = torch.tensor([VALUE_OF[card] for card in PACK], device=device)
        self._shape_of = self.cards.of_shape.argmax(0)  # [kind]

        def zeros(*shape: int, dtype: torch.dtype = torch.long) -> Tensor:
            return torch.zeros(len(tables), *shape, dtype=dtype, device=device)

        self.place = zeros(len(PACK), dtype=torch.int16)
        # Cards leave the market in this order, so it is also the order of each hand.
        self.order = zeros(len(PACK), dtype=torch.int16)
        self.drawn = zeros()  # the order of the market's next card
        self.turn, self.top, self.shape = zeros(), zeros(), zeros()
        self.owed, self.reshuffles, self.moves = zeros(), zeros(), zeros()
        self.decking = zeros(dtype=torch.bool)
        self.ruled_out = zeros(self._max_seats, len(KINDS), dtype=torch.float32)
        self.held_back = zeros(self._max_seats, dtype=torch.float32)
        self.sizes = zeros(PILE + 1)  # [game, place]
        self.deal(torch.ones_like(self.index, dtype=torch.bool))

    def observation(self) -> WhotObservation:
        """Return what the seat to move knows in each game."""
        tables = self.tables
        hand = self._kinds(self.place == self.turn[:, None].short())
        last_card = pick_each(self.sizes, self.turn) == 1
        refused = (last_card & tables.finish_refused).float()[:, None] * tables.special
        plays = hand.minimum(self._playable()) * (1 - refused)  # [game, kind]
        requests = plays[:, WHOT_KIND:].expand(-1, len(SHAPES))
        draw = torch.ones_like(plays[:, :1])
        ahead = self._seat[1 : self._max_seats]
        rivals = (self.turn[:, None] + ahead) % tables.seats[:, None]  # [game, rival]
        seated = ahead < tables.seats[:, None]
        return WhotObservation(
            legal=torch.cat([plays[:, :WHOT_KIND], requests, draw], dim=1),
            hand=hand,
            pile=self._kinds(self.place == PILE),
            top=self.top,
            shape=self.shape,
            owed=self.owed.float(),
            market=self.sizes[:, MARKET].float(),
            reshuffles=self.reshuffles.float(),
            sizes=(self.sizes.gather(1, rivals) * seated).float(),
            ruled_out=pick_each(self.ruled_out, rivals),
            held_back=self.held_back.gather(1, rivals),
            rules=tables.flags,
            double_decking=tables.double_decking.float(),
            decking=self.decking.float(),
        )

    def observe(self) -> tuple[WhotObservation, Tensor]:
        observation = self.observation()
        return observation, encode(observation, self.cards, torch)

    def step(self, action: Tensor) -> tuple[Tensor, Tensor]:
        """Make a legal move in each game, and deal again where it ends.

        Returns `ended` [game] and `wins` [game, seat], which means something where it ended.
        """
        ended = self.move(action)
        wins = self.wins(ended)
        self.deal(ended)
        return ended, wins

    def move(self, action: Tensor) -> Tensor:
        tables, seat = self.tables, self.turn
        plays = action != DRAW_ACTION
        kind = action.clip(max=WHOT_KIND)
        size = pick_each(self.sizes, seat) - plays.long()
        self._update_beliefs(plays, kind, size)
        self._lay_down(plays, kind, action)

        emptied = size == 0
        special = pick_each(tables.special, kind) > 0
        finishing_draw = emptied & tables.finish_draws & special
        checked_up = emptied & ~finishing_draw
        # A draw or a pass is filed under the Whot's kind: it too only moves the turn on.
        advance, pick, others_draw = pick_each(tables.effects, kind).unbind(-1)
        wanted = torch.where(
            plays, others_draw + finishing_draw, self.owed.clip(min=1) * ~self.decking
        )
        self._draw(wanted * ~checked_up, others_draw)

        answered = torch.where(tables.stacks, self.owed + pick, self.owed * ~tables.cancels)
        self.owed.copy_(torch.where(self.owed > 0, answered, pick) * (pick > 0))
        self.decking.copy_(tables.double_decking & ~special)
        self.turn.copy_((seat + advance * ~self.decking) % tables.seats)
        self.moves += 1
        self.sizes.copy_(_by_place(self.place, torch.ones_like(self._values)))
        return checked_up | (self.sizes[:, MARKET] == 0) | (self.moves >= MAX_MOVES)

    def wins(self, ended: Tensor) -> Tensor:
        """Return each seat's share of the win, [game, seat], in the games that ended."""
        rows = rows_with(ended)
        totals = _by_place(self.place[rows], self._values)[:, :MAX_SEATS]
        seated = self._seat < self.tables.seats[rows, None]
        rank = (totals * len(PACK) + self.sizes[rows, :MAX_SEATS]).masked_fill(~seated, -1)
        highest = rank == rank.amax(1, keepdim=True)
        totals = totals.masked_fill(~seated, torch.iinfo(totals.dtype).max)
        lowest = totals == totals.amin(1, keepdim=True)
        survives = seated.float() - highest / highest.sum(1, keepdim=True)
        shares = lowest / lowest.sum(1, keepdim=True)
        wins = shares.new_zeros(len(ended), MAX_SEATS)
        wins[rows] = torch.where(self.tables.knockout[rows, None], survives, shares)
        return wins

    def deal(self, wanted: Tensor) -> None:
        rows, tables = rows_with(wanted), self.tables
        wanted, seats, hand_size = wanted[rows], tables.seats[rows], tables.hand_size[rows]
        order = shuffled(torch.ones_like(self.order[rows], dtype=torch.bool))
        lots = torch.rand(len(seats), WHOT_KIND, device=seats.device) + 1
        top = (lots * tables.plain[rows]).argmax(1)
        first = order.gather(1, top[:, None])[:, 0]
        order = order - (order > first[:, None]).long()  # close the gap that the call card left
        place = order // hand_size[:, None]
        place = place.masked_fill(place >= seats[:, None], MARKET).scatter(1, top[:, None], PILE)
        opening = [
            (self.place, place),
            (self.sizes, _by_place(place, torch.ones_like(self._values))),
            (self.order, order),
            (self.drawn, seats * hand_size),
            (self.turn, (torch.rand(len(seats), device=seats.device) * seats).long()),
            (self.top, top),
            (self.shape, self._shape_of[top]),
            (self.reshuffles, tables.reshuffles[rows]),
        ]
        for state, value in opening:
            assign(state, rows, wanted, value)
        for state in (self.owed, self.decking, self.moves, self.ruled_out, self.held_back):
            assign(state, rows, wanted, state.new_zeros(()))

    def _playable(self) -> Tensor:
        tables = self.tables
        row = playable_row(
            self.top, self.shape, self.owed > 0, self.decking, tables.defence, tables.whot_blocks
        )
        return torch.index_select(self.cards.playable, 0, row)

    def _update_beliefs(self, plays: Tensor, kind: Tensor, size: Tensor) -> None:
        ruled_out, size = pick_each(self.ruled_out, self.turn), size[:, None].float()
        drawing = ruled_out_by_draw(ruled_out, self._playable(), size)
        of_played = ruled_out.gather(1, kind[:, None])
        playing = ruled_out_by_play(ruled_out, of_played, size)
        held_back = was_held_back(of_played, size) & plays[:, None]
        self.held_back.scatter_add_(1, self.turn[:, None], held_back.float())
        ruled_out = drawing.lerp(playing, plays[:, None].float())  # quicker than `where` on a CPU
        rows = self.index * self._max_seats + self.turn
        self.ruled_out.flatten(0, 1).index_copy_(0, rows, ruled_out)

    def _lay_down(self, plays: Tensor, kind: Tensor, action: Tensor) -> None:
        is_whot = kind == WHOT_KIND
        held_whot = (self.place[:, WHOT_KIND:] == self.turn[:, None]).byte().argmax(1)
        card = kind + held_whot * is_whot
        self.place[self.index, card] = self.place[self.index, card].masked_fill(plays, PILE)
        self.sizes[:, PILE] += plays
        shape = torch.where(is_whot, action - WHOT_KIND, self._shape_of[kind])
        self.top.copy_(torch.where(plays, kind, self.top))
        self.shape.copy_(torch.where(plays, shape, self.shape))

    def _draw(self, count: Tensor, others_draw: Tensor) -> None:
        """Draw `count` cards: the first `others_draw` go round the table, the rest to the mover."""
        runs_out = count >= self.sizes[:, MARKET]
        self._reshuffle(runs_out & (self.reshuffles > 0) & (self.sizes[:, PILE] > 1))
        count, others_draw, drawn, turn, seats = (
            column.short()[:, None]
            for column in (count, others_draw, self.drawn, self.turn, self.tables.seats)
        )
        depth = self.order - drawn  # [game, card]
        taker = turn + (depth + 1) * (depth < others_draw)
        taker -= seats * (taker >= seats)
        self.place.copy_(torch.where((self.place == MARKET) & (depth < count), taker, self.place))
        self.drawn += count[:, 0]

    def _reshuffle(self, wanted: Tensor) -> None:
        """Put the shuffled pile under a market that is about to run out, which is equivalent."""
        if not wanted.is_cuda and not wanted.any():
            return
        rows = rows_with(wanted)
        place, top = self.place[rows], self.top[rows]
        piled_whot = (place[:, WHOT_KIND:] == PILE).byte().argmax(1)
        call_card = top + piled_whot * (top == WHOT_KIND)
        returning = ((place == PILE) & wanted[rows, None]).scatter(1, call_card[:, None], False)
        bottom = self.drawn[rows] + self.sizes[rows, MARKET]
        order = (bottom[:, None] + shuffled(returning)).short()
        self.order[rows] = torch.where(returning, order, self.order[rows])
        self.place[rows] = place.masked_fill(returning, MARKET)
        self.reshuffles -= wanted.long()

    def _kinds(self, chosen: Tensor) -> Tensor:
        """Count the chosen cards, [game, card], by kind: [game, kind]."""
        chosen = chosen.float()
        return torch.cat([chosen[:, :WHOT_KIND], chosen[:, WHOT_KIND:].sum(1, True)], dim=1)


def _by_place(place: Tensor, amounts: Tensor) -> Tensor:
    """Sum an amount for each card over the cards in each place: [game, place]."""
    sums = amounts.new_zeros(len(place), PILE + 1)
    return sums.scatter_add_(1, place.long(), amounts.expand_as(place))
