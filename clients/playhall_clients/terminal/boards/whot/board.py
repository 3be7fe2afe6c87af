"""The Whot! table."""

from functools import cached_property, partial

from rich.text import Text

from playhall_clients.terminal.boards.board import Board
from playhall_clients.terminal.boards.whot import cards
from playhall_clients.terminal.boards.whot.count import count_lines
from playhall_clients.terminal.dialogs import Page
from playhall_clients.terminal.text import BLUE, GREY, HEADING, KEY, RED, beside, counted, fit
from playhall_clients.terminal.view import Action, Key, key
from playhall_games.whot.models import (
    NUMBER_OF,
    SHAPE_OF,
    SHAPES,
    WHOT,
    DealEnded,
    Draw,
    Play,
    Shape,
    WhotEvent,
    WhotMove,
    WhotPrivate,
    WhotRules,
    WhotTable,
)
from playhall_protocol.to_client import State

PLAYERS_WIDTH = 38
_PLACES = {1: "1st", 2: "2nd", 3: "3rd"}


class WhotBoard(Board[State[WhotTable, WhotPrivate, WhotEvent, WhotMove]]):
    _cursor = 0  # among the playable cards
    _asking: int | None = None  # the shape under the cursor, while a Whot waits for one
    _called = False

    def prepare(self) -> None:
        self._cursor, self._asking, self._called = 0, None, False

    @cached_property
    def _rules(self) -> WhotRules:
        return WhotRules.model_validate(self.roster.room.rules, extra="ignore")

    @property
    def _hand(self) -> list[str]:
        return cards.in_order(self.state.private.hand) if self.state.private else []

    @property
    def _playable(self) -> list[int]:
        legal = {move.card for move in self.moves if isinstance(move, Play)}
        return [at for at, card in enumerate(self._hand) if card in legal]

    @property
    def _must_call(self) -> bool:
        return any(isinstance(move, Play) and move.announce for move in self.moves)

    def task(self) -> str:
        table = self.state.table
        if self._asking is not None:
            return "Which shape do you need?"
        if table.owed:
            return f"Defend, or pick {table.owed}." if self._playable else f"Pick {table.owed}."
        if not self._playable:
            return "Nothing to play: go to market."
        number = "" if table.top == WHOT else f" or any {NUMBER_OF[table.top]}"
        return f"Play a {table.shape}{number}, or go to market."

    def wait(self) -> str:
        turn = self.state.table.turn
        if turn is None or turn == self.state.seat:
            return ""
        out = "You are out. " if self.state.seat in self.state.table.out else ""
        return f"{out}{self.roster.name(turn)} to play…"

    def log_line(self, sentence: str) -> Text:
        return cards.colour_shapes(super().log_line(sentence))

    def draw(self, width: int) -> list[Text]:
        table = self.state.table
        middle = beside(
            cards.call_card(table.top), 11, [] if self.state.result else self._situation()
        )
        lines = [Text(), *beside(self._players(), PLAYERS_WIDTH, middle), Text()]
        if self.state.result:
            return lines + self._last_count(width)
        if not self._hand:
            return lines
        playable = self._playable
        cursor = playable[self._cursor] if playable else None
        return [*lines, self._hand_heading(), *cards.hand(self._hand, playable, cursor, width)]

    def keys(self) -> list[Key]:
        keys = super().keys()
        if self.state.table.out and not self.state.result:
            keys.append(key("c", "last count", self._show_count))
        return keys

    def move_keys(self) -> list[Key]:
        if self._asking is not None:
            asks = [partial(self._play, WHOT, shape) for shape in SHAPES]
            back = Key("esc", "back", {"escape": partial(self._ask, None)})
            return [*self._picker(asks, self._asking, "ask"), back]
        owed = self.state.table.owed
        keys = [key("m", f"pick {owed}" if owed else "market", partial(self.send, Draw()))]
        if self._must_call:
            keys.append(key("l", "last card!", self._call))
        plays = [partial(self._choose, rank) for rank in range(len(self._playable))]
        return self._picker(plays, self._cursor, "play") + keys if plays else keys

    def _picker(self, picks: list[partial[None]], cursor: int, verb: str) -> list[Key]:
        digits: dict[str, Action] = {str(n): pick for n, pick in enumerate(picks[:9], 1)}
        steps = {"left": partial(self._step, -1), "right": partial(self._step, 1)}
        shown = f"enter or 1-{len(digits)}" if len(digits) > 1 else "enter"
        return [Key("←→", "choose", steps), Key(shown, verb, digits | {"enter": picks[cursor]})]

    def _step(self, by: int) -> None:
        if self._asking is None:
            self._cursor = (self._cursor + by) % len(self._playable)
        else:
            self._ask((self._asking + by) % len(SHAPES))

    def _ask(self, shape: int | None) -> None:
        self._asking = shape

    def _call(self) -> None:
        self._called = True

    def _choose(self, rank: int) -> None:
        self._cursor = rank
        card = self._hand[self._playable[rank]]
        if card == WHOT:
            self._ask(SHAPES.index(max(SHAPES, key=self._held)))
        else:
            self._play(card, None)

    def _play(self, card: str, request: Shape | None) -> None:
        self.send(Play(card=card, request=request, announce=self._called))

    def _held(self, shape: Shape) -> int:
        return sum(SHAPE_OF.get(card) == shape for card in self._hand)

    def _hand_heading(self) -> Text:
        if self.prompt and self._asking is not None:
            line = Text.assemble(("I need", HEADING))
            for at, shape in enumerate(SHAPES):
                choice = Text.assemble((f" {at + 1} ", KEY), cards.shape_name(shape), " ")
                if at == self._asking:
                    choice.stylize("reverse")
                line += Text.assemble(" ", choice)
            return line
        line = Text.assemble(
            ("Your hand", HEADING), (f"  {counted(len(self._hand), 'card')}", GREY)
        )
        if self._must_call:
            reminder = "Press l to call last card before you play, or pick two."
            line.append(f"  {'“Last card!” Now play.' if self._called else reminder}", KEY)
        return line

    def _players(self) -> list[Text]:
        table, roster = self.state.table, self.roster
        lines = []
        for seat, held in enumerate(table.hands):
            if seat in table.out:
                place = len(table.hands) - table.out.index(seat)
                status = Text(f"out, {_PLACES.get(place, f'{place}th')}", GREY)
            else:
                status = Text("last card!", KEY) if held == 1 else Text(counted(held, "card"))
            mine = seat == self.state.seat
            name = Text(roster.name(seat), f"bold {BLUE}" if mine else "")
            name.truncate(8 if mine else 14, overflow="ellipsis")
            pointer = ("▶ " if seat == table.turn else "  ", KEY)
            label = fit(name + (" (you)" if mine else ""), 15)
            lines.append(Text.assemble(pointer, label, fit(status, 11), roster.mark(seat)))
        return lines

    def _situation(self) -> list[Text]:
        table = self.state.table
        if table.owed:
            follow = Text.assemble(("Defend ", GREY), (self._defences(), "bold"))
        elif table.top == WHOT:
            follow = Text.assemble(("I need ", KEY), cards.shape_name(table.shape))
        else:
            number = (f" or {NUMBER_OF[table.top]}", "bold")
            follow = Text.assemble(("Follow ", GREY), cards.shape_name(table.shape), number)
        debt = (
            Text(f" PICK {table.owed} ", f"bold reverse {RED}") if table.owed else Text("nothing")
        )
        return [
            Text(),
            follow,
            Text.assemble(("Owed   ", GREY), debt),
            Text.assemble(("Market ", GREY), (counted(table.market, "card"), "bold")),
            Text(f"       then {'tender' if table.reshuffles_left == 0 else 'a reshuffle'}", GREY),
        ]

    def _defences(self) -> str:
        rules, number = self._rules, NUMBER_OF[self.state.table.top]
        ways = [f"a {number}"] * (rules.defence != "none") + ["a Whot"] * rules.whot_blocks
        return f"with {' or '.join(ways)}" if ways else "not allowed"

    def _last_count(self, width: int) -> list[Text]:
        table = self.state.table
        ends = [event for event in self.shell.client.history if isinstance(event, DealEnded)]
        seats = [seat for seat in range(len(table.hands)) if seat not in table.out[:-1]]
        return count_lines(ends[-1], seats, self.roster, width) if ends else []

    def _show_count(self) -> None:
        self.shell.push_screen(Page("The last deal's count", self._last_count(70)))
