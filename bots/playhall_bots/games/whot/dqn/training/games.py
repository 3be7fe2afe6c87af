"""Many deals of Whot! stepped together. The tests hold it to the engine, move for move.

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
    MOST_SEATS,
    WHOT_KIND,
    Cards,
    situation,
)
from playhall_bots.games.whot.dqn.encoder import (
    View,
    cleared_by_draw,
    cleared_by_play,
    encode,
    was_held_back,
)
from playhall_bots.games.whot.dqn.training.batches import (
    assign,
    keep_freed_memory,
    pick_each,
    rows_with,
    shuffled,
)
from playhall_bots.games.whot.dqn.training.tables import Table, Tables
from playhall_games.whot.engine import MAX_MOVES
from playhall_games.whot.models import PACK, SHAPES, VALUE_OF

# A card's place is a seat or one of these.
MARKET, PILE = MOST_SEATS, MOST_SEATS + 1


class Games:
    """`card` runs over the pack's 54, of which the last five are the Whots."""

    def __init__(self, tables: Sequence[Table], device: torch.device) -> None:
        keep_freed_memory()
        self.tables = Tables(tables, device)
        self.cards = Cards(*(torch.tensor(fact, device=device) for fact in CARDS))
        self.index = torch.arange(len(tables), device=device)
        self._seat = torch.arange(MOST_SEATS, device=device)
        self._most_seats = max(table.seats for table in tables)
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
        self.cleared = zeros(self._most_seats, len(KINDS), dtype=torch.float32)  # as in `View`
        self.held_back = zeros(self._most_seats, dtype=torch.float32)
        self.sizes = zeros(PILE + 1)  # [game, place]
        self.deal(torch.ones_like(self.index, dtype=torch.bool))

    def view(self) -> View:
        """What the seat to move knows."""
        tables = self.tables
        hand = self._kinds(self.place == self.turn[:, None].short())
        last_card = pick_each(self.sizes, self.turn) == 1
        refused = (last_card & tables.finish_refused).float()[:, None] * tables.special
        plays = hand.minimum(self._playable()) * (1 - refused)  # [game, kind]
        requests = plays[:, WHOT_KIND:].expand(-1, len(SHAPES))
        draw = torch.ones_like(plays[:, :1])
        ahead = self._seat[1 : self._most_seats]
        rivals = (self.turn[:, None] + ahead) % tables.seats[:, None]  # [game, rival]
        seated = ahead < tables.seats[:, None]
        return View(
            legal=torch.cat([plays[:, :WHOT_KIND], requests, draw], dim=1),
            hand=hand,
            pile=self._kinds(self.place == PILE),
            top=self.top,
            shape=self.shape,
            owed=self.owed.float(),
            market=self.sizes[:, MARKET].float(),
            reshuffles=self.reshuffles.float(),
            sizes=(self.sizes.gather(1, rivals) * seated).float(),
            cleared=pick_each(self.cleared, rivals),
            held_back=self.held_back.gather(1, rivals),
            rules=tables.flags,
            double_decking=tables.double_decking.float(),
            decking=self.decking.float(),
        )

    def observe(self) -> tuple[View, Tensor]:
        view = self.view()
        return view, encode(view, self.cards, torch)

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
        self._remember(plays, kind, size)
        self._lay_down(plays, kind, action)

        emptied = size == 0
        special = pick_each(tables.special, kind) > 0
        finishing_draw = emptied & tables.finish_draws & special
        checked_up = emptied & ~finishing_draw
        # A draw or a pass is filed under the Whot's kind: it too only moves the turn on.
        advance, pick, feeds = pick_each(tables.effects, kind).unbind(-1)
        wanted = torch.where(plays, feeds + finishing_draw, self.owed.clip(min=1) * ~self.decking)
        self._draw(wanted * ~checked_up, feeds)

        answered = torch.where(tables.stacks, self.owed + pick, self.owed * ~tables.cancels)
        self.owed.copy_(torch.where(self.owed > 0, answered, pick) * (pick > 0))
        self.decking.copy_(tables.double_decking & ~special)
        self.turn.copy_((seat + advance * ~self.decking) % tables.seats)
        self.moves += 1
        self.sizes.copy_(_by_place(self.place, torch.ones_like(self._values)))
        return checked_up | (self.sizes[:, MARKET] == 0) | (self.moves >= MAX_MOVES)

    def wins(self, ended: Tensor) -> Tensor:
        """[game, seat]: each seat's share of the games that ended. An empty hand counts 0."""
        rows = rows_with(ended)
        totals = _by_place(self.place[rows], self._values)[:, :MOST_SEATS]
        seated = self._seat < self.tables.seats[rows, None]
        burden = (totals * len(PACK) + self.sizes[rows, :MOST_SEATS]).masked_fill(~seated, -1)
        highest = burden == burden.amax(1, keepdim=True)
        totals = totals.masked_fill(~seated, torch.iinfo(totals.dtype).max)
        lowest = totals == totals.amin(1, keepdim=True)
        survives = seated.float() - highest / highest.sum(1, keepdim=True)
        shares = lowest / lowest.sum(1, keepdim=True)
        wins = shares.new_zeros(len(ended), MOST_SEATS)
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
        for state in (self.owed, self.decking, self.moves, self.cleared, self.held_back):
            assign(state, rows, wanted, state.new_zeros(()))

    def _playable(self) -> Tensor:
        tables = self.tables
        row = situation(
            self.top, self.shape, self.owed > 0, self.decking, tables.defence, tables.whot_blocks
        )
        return torch.index_select(self.cards.playable, 0, row)

    def _remember(self, plays: Tensor, kind: Tensor, size: Tensor) -> None:
        cleared, size = pick_each(self.cleared, self.turn), size[:, None].float()
        drawing = cleared_by_draw(cleared, self._playable(), size)
        of_played = cleared.gather(1, kind[:, None])
        playing = cleared_by_play(cleared, of_played, size)
        held_back = was_held_back(of_played, size) & plays[:, None]
        self.held_back.scatter_add_(1, self.turn[:, None], held_back.float())
        cleared = drawing.lerp(playing, plays[:, None].float())  # quicker than `where` on a CPU
        rows = self.index * self._most_seats + self.turn
        self.cleared.flatten(0, 1).index_copy_(0, rows, cleared)

    def _lay_down(self, plays: Tensor, kind: Tensor, action: Tensor) -> None:
        is_whot = kind == WHOT_KIND
        held_whot = (self.place[:, WHOT_KIND:] == self.turn[:, None]).byte().argmax(1)
        card = kind + held_whot * is_whot
        self.place[self.index, card] = self.place[self.index, card].masked_fill(plays, PILE)
        self.sizes[:, PILE] += plays
        shape = torch.where(is_whot, action - WHOT_KIND, self._shape_of[kind])
        self.top.copy_(torch.where(plays, kind, self.top))
        self.shape.copy_(torch.where(plays, shape, self.shape))

    def _draw(self, count: Tensor, feeds: Tensor) -> None:
        """The first `feeds` cards go round the table, and the rest to the seat that moved."""
        runs_out = count >= self.sizes[:, MARKET]
        self._reshuffle(runs_out & (self.reshuffles > 0) & (self.sizes[:, PILE] > 1))
        count, feeds, drawn, turn, seats = (
            column.short()[:, None]
            for column in (count, feeds, self.drawn, self.turn, self.tables.seats)
        )
        depth = self.order - drawn  # [game, card]
        taker = turn + (depth + 1) * (depth < feeds)
        taker -= seats * (taker >= seats)
        self.place.copy_(torch.where((self.place == MARKET) & (depth < count), taker, self.place))
        self.drawn += count[:, 0]

    def _reshuffle(self, wanted: Tensor) -> None:
        """Put the pile under a market that is about to run out, which comes to the same thing."""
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
        """From [game, card] to a count [game, kind]."""
        chosen = chosen.float()
        return torch.cat([chosen[:, :WHOT_KIND], chosen[:, WHOT_KIND:].sum(1, True)], dim=1)


def _by_place(place: Tensor, amounts: Tensor) -> Tensor:
    """[game, place]: the sum of an amount [card] over the cards there."""
    sums = amounts.new_zeros(len(place), PILE + 1)
    return sums.scatter_add_(1, place.long(), amounts.expand_as(place))
