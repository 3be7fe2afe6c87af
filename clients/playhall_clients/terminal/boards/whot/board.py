"""The Whot! table."""

import asyncio
from collections import Counter
from collections.abc import Sequence
from functools import cached_property, partial

from rich.text import Text

from playhall_clients.terminal.boards.board import Board
from playhall_clients.terminal.boards.timeline import Entry
from playhall_clients.terminal.boards.whot import cards
from playhall_clients.terminal.boards.whot.hand_totals import count_lines
from playhall_clients.terminal.boards.whot.seats import seat_lines, with_events
from playhall_clients.terminal.ui.dialogs import PAGE_WIDTH, Page
from playhall_clients.terminal.ui.text import GREY, HEADING, KEY, RED, beside, counted, sentence
from playhall_clients.terminal.view import Action, Key, arrows, key
from playhall_games.whot.legal import why_illegal
from playhall_games.whot.models import (
    NUMBER_OF,
    SHAPE_OF,
    SHAPES,
    WHOT,
    DealEnded,
    Draw,
    Pass,
    Play,
    Played,
    Shape,
    WhotEvent,
    WhotMove,
    WhotPrivate,
    WhotRules,
    WhotTable,
)
from playhall_protocol.to_client import State

PLAYERS_WIDTH = 47
PASS_SECONDS = 1.0


class WhotBoard(Board[State[WhotTable, WhotPrivate, WhotEvent, WhotMove]]):
    _cursor = 0  # among the playable cards
    _shape_cursor: int | None = None  # among the shapes, while a Whot waits for its request
    _called = False
    _last_hand: Sequence[str] = ()
    _picked: Sequence[str] = ()  # the cards that came into the hand at its last change

    def catch_up(self) -> None:
        super().catch_up()
        hand = cards.in_order(self.state.private.hand) if self.state.private else []
        if hand != self._last_hand:
            dealt = not self._last_hand or self._showing_count
            gained = Counter(hand) - Counter(self._last_hand)
            self._picked, self._last_hand = [] if dealt else [*gained.elements()], hand

    def on_prompt(self) -> None:
        self._cursor, self._shape_cursor, self._called = 0, None, False
        if self.moves == [Pass()]:
            self.shell.attempt(self._pass_soon())

    async def _pass_soon(self) -> None:
        """Pass after a pause, because passing at once would show that there was nothing to add."""
        await asyncio.sleep(PASS_SECONDS * self.shell.pace)
        if self.shell.client.room and self.moves == [Pass()]:
            self.send(Pass())

    @cached_property
    def _rules(self) -> WhotRules:
        return WhotRules.model_validate(self.roster.room.rules, extra="ignore")

    @property
    def _hand(self) -> list[str]:
        hand = cards.in_order(self.state.private.hand) if self.state.private else []
        for event in self.timeline.mid_move:
            if isinstance(event, Played) and event.seat == self.state.seat:
                hand.remove(event.card)
        return hand

    @property
    def _playable(self) -> list[int]:
        legal = {move.card for move in self.moves if isinstance(move, Play)}
        return [at for at, card in enumerate(self._hand) if card in legal]

    @property
    def _must_call(self) -> bool:
        return any(isinstance(move, Play) and move.announce for move in self.moves)

    @property
    def _table(self) -> WhotTable:
        return with_events(self.state.table, self.timeline.mid_move)

    @property
    def _showing_count(self) -> bool:
        """Whether a knockout's count covers the next deal, as it does until it has been seen."""
        ended = any(isinstance(entry.event, DealEnded) for entry in self.timeline.unseen)
        return ended and not self.state.result

    def turn_text(self) -> str:
        table = self.state.table
        if self._showing_count:
            return "The next deal has begun. Press space to see it."
        if self._shape_cursor is not None:
            return "Which shape do you need?"
        if table.decking is not None:
            more = f"Play another {table.decking}, or end your turn."
            return more if self._playable else f"You have no other {table.decking} to add."
        if table.owed:
            return f"Defend, or pick {table.owed}." if self._playable else f"Pick {table.owed}."
        if not self._playable:
            return "Nothing to play: go to market."
        number = "" if table.top == WHOT else f" or any {NUMBER_OF[table.top]}"
        return f"Play a {table.shape}{number}, or go to market."

    @property
    def _last_card_refusal(self) -> str | None:
        """The engine's reason why the only card in the hand cannot be played, if it cannot."""
        if not self.prompt or len(self._hand) != 1 or self._playable:
            return None
        return why_illegal(Play(card=self._hand[0]), self._hand, self.state.table, self._rules)

    def waiting_text(self) -> str:
        turn = self.state.table.turn
        if turn is None or turn == self.state.seat:
            return ""
        out = "You are out. " if self.state.seat in self.state.table.out else ""
        return f"{out}{self.roster.name(turn)} to play…"

    def refusal(self, name: str) -> str:
        if self._showing_count:
            return "press space to go on to the next deal"
        if self.prompt and self._shape_cursor is None and (name.isdigit() or name == "enter"):
            advice = f"only a raised card can be played. {self.turn_text()}"
            return self._last_card_refusal or advice
        return super().refusal(name)

    def is_reveal(self, entry: Entry) -> bool:
        return isinstance(entry.event, DealEnded)

    def log_line(self, entry: Entry) -> Text:
        return cards.colour_shapes(super().log_line(entry))

    def draw(self, width: int) -> list[Text]:
        if self._showing_count:
            return [Text(), Text("The deal is over", HEADING), *self._last_count(width), Text()]
        table = self._table
        seats = seat_lines(table, self.timeline.history, self._rules, self.roster)
        middle = beside(
            cards.call_card(table.top), 10, [] if self.state.result else self._pile_notes()
        )
        lines = beside(seats, PLAYERS_WIDTH, middle)
        if self.state.result:
            return lines + self._last_count(width)
        if not self._hand:
            return lines
        playable = self._playable
        cursor = playable[self._cursor] if playable else None
        return [*lines, self._hand_heading(), *cards.hand(self._hand, playable, cursor, width)]

    def keys(self) -> list[Key]:
        if self._showing_count:
            return [key("space", "go on", self._go_on, also="enter")]
        keys = super().keys()
        if self.state.table.out and not self.state.result:
            keys.append(key("c", "last count", self._show_count))
        return keys

    def _go_on(self) -> None:
        self.timeline.skip()
        self.timeline.mark_seen()

    def move_keys(self) -> list[Key]:
        if self._shape_cursor is not None:
            asks = [partial(self._play, WHOT, shape) for shape in SHAPES]
            back = key("esc", "back", partial(self._point_at_shape, None))
            return [*self._choice_keys(asks, self._shape_cursor, "ask"), back]
        owed, keys = self.state.table.owed, []
        for move in self.moves:
            if isinstance(move, Draw):
                keys.append(
                    key("m", f"pick {owed}" if owed else "market", partial(self.send, move))
                )
            elif isinstance(move, Pass):
                keys.append(key("p", "end your turn", partial(self.send, move)))
        if self._must_call:
            keys.append(key("l", f"{self._call_words}!", self._call))
        plays = [partial(self._choose, rank) for rank in range(len(self._playable))]
        return self._choice_keys(plays, self._cursor, "play") + keys if plays else keys

    def _choice_keys(self, picks: list[partial[None]], cursor: int, verb: str) -> list[Key]:
        digits: dict[str, Action] = {str(n): pick for n, pick in enumerate(picks[:9], 1)}
        steps = arrows(self._step, left=-1, right=1)
        shown = f"enter or 1-{len(digits)}" if len(digits) > 1 else "enter"
        return [Key("←→", "choose", steps), Key(shown, verb, digits | {"enter": picks[cursor]})]

    def _step(self, by: int) -> None:
        if self._shape_cursor is None:
            self._cursor = (self._cursor + by) % len(self._playable)
        else:
            self._point_at_shape((self._shape_cursor + by) % len(SHAPES))

    def _point_at_shape(self, shape: int | None) -> None:
        self._shape_cursor = shape

    @property
    def _call_words(self) -> str:
        return "last card" if len(self._hand) == 2 else "semi last card"

    def _call(self) -> None:
        self._called = True

    def _choose(self, rank: int) -> None:
        self._cursor = rank
        card = self._hand[self._playable[rank]]
        if card == WHOT:
            self._point_at_shape(SHAPES.index(max(SHAPES, key=self._held)))
        else:
            self._play(card, None)

    def _play(self, card: str, request: Shape | None) -> None:
        self.send(Play(card=card, request=request, announce=self._called))

    def _held(self, shape: Shape) -> int:
        return sum(SHAPE_OF.get(card) == shape for card in self._hand)

    def _hand_heading(self) -> Text:
        if self.prompt and self._shape_cursor is not None:
            line = Text.assemble(("I need", HEADING))
            for at, shape in enumerate(SHAPES):
                choice = Text.assemble((f" {at + 1} ", KEY), cards.shape_name(shape), " ")
                if at == self._shape_cursor:
                    choice.stylize("reverse")
                line += Text.assemble(" ", choice)
            return line
        if refusal := self._last_card_refusal:
            return Text.assemble(("Your hand  ", HEADING), (sentence(refusal), GREY))
        line = Text.assemble(
            ("Your hand", HEADING), (f"  {counted(len(self._hand), 'card')}", GREY)
        )
        if self._must_call:
            reminder = f"Press l to call {self._call_words} first, or pick two."
            called = f"“{self._call_words.capitalize()}!” Now play."
            line.append(f"  {called if self._called else reminder}", KEY)
        elif self._picked:
            picked = Text("  ").join(map(cards.chip, self._picked))
            line += Text.assemble(("   picked ", GREY), picked)
        return line

    def _pile_notes(self) -> list[Text]:
        table = self._table
        if table.owed:
            debt = Text(f" PICK {table.owed} ", f"bold reverse {RED}")
            follow = [debt, Text(self._defences(), "bold")]
        elif table.decking is not None:
            follow = [Text("Double decking", KEY), Text(f"another {table.decking}", "bold")]
        elif table.top == WHOT:
            follow = [Text(), Text.assemble(("I need ", KEY), cards.shape_name(table.shape))]
        else:
            number = (f" or {NUMBER_OF[table.top]}", "bold")
            follow = [Text("Follow", GREY), Text.assemble(cards.shape_name(table.shape), number)]
        return [
            *follow,
            Text(),
            Text.assemble(("Market ", GREY), (counted(table.market, "card"), "bold")),
            Text(f"then {'a count' if table.reshuffles_left == 0 else 'a reshuffle'}", GREY),
        ]

    def _defences(self) -> str:
        rules, number = self._rules, NUMBER_OF[self._table.top]
        ways = [f"a {number}"] * (rules.defence != "none") + ["a Whot"] * rules.whot_blocks
        return f"or play {'/'.join(ways)}" if ways else "no defence"

    def _last_count(self, width: int) -> list[Text]:
        ends = [event for event in self.timeline.history if isinstance(event, DealEnded)]
        gone = [earlier.out for earlier in ends[:-1]]
        seats = [seat for seat in range(len(self.state.table.hands)) if seat not in gone]
        return count_lines(ends[-1], seats, self.roster, width) if ends else []

    def _show_count(self) -> None:
        self.shell.push_screen(Page("The last deal's count", self._last_count(PAGE_WIDTH)))
