"""The Avalon table. Nothing drawn here depends on the player's side until the game is over."""

from functools import partial

from rich.text import Text

from playhall_clients.terminal.boards.avalon import history
from playhall_clients.terminal.boards.board import Board
from playhall_clients.terminal.boards.timeline import Entry
from playhall_clients.terminal.ui.dialogs import PAGE_WIDTH
from playhall_clients.terminal.ui.text import BLUE, GOLD, GREY, KEY, RED, beside, fit
from playhall_clients.terminal.view import Key, arrows, key
from playhall_games.avalon.models import (
    EVIL_ROLES,
    Assassinate,
    AvalonEvent,
    AvalonMove,
    AvalonPrivate,
    AvalonTable,
    Inspect,
    Propose,
    Quest,
    Vote,
)
from playhall_protocol.to_client import State

NAME_WIDTH = 16
LADY = "The Lady shows her holder one player's side in secret, then passes to them."


class AvalonBoard(Board[State[AvalonTable, AvalonPrivate, AvalonEvent, AvalonMove]]):
    legend = history.LEGEND
    _cursor = 0
    _picked: tuple[int, ...] = ()
    _role_seen = False

    def on_prompt(self) -> None:
        self._cursor, self._picked = 0, ()

    @property
    def _picking(self) -> bool:
        return bool(self.prompt) and self.state.table.phase in ("propose", "inspect", "assassinate")

    @property
    def _picks_needed(self) -> int:
        table = self.state.table
        return table.team_sizes[len(table.quests)] if table.phase == "propose" else 1

    def turn_text(self) -> str:
        table = self.state.table
        match table.phase:
            case "propose":
                return f"Pick a team of {self._picks_needed}: {len(self._picked)} chosen."
            case "vote":
                return f"Send {self.roster.names(table.team)}?"
            case "quest":
                return "Play your quest card. Good always plays success."
            case "inspect":
                return "You hold the Lady. Whose side do you want to learn?"
        return "Name Merlin."

    def waiting_text(self) -> str:
        table = self.state.table
        who = self.roster.waiting_names(table.waiting)
        match table.phase:
            case "propose":
                return f"{self.roster.name(table.leader)} is picking a team…"
            case "vote":
                return f"Waiting for {who} to vote…"
            case "quest":
                return f"The quest is under way. Waiting for {who}…"
            case "inspect":
                return f"{self.roster.names(table.waiting)} holds the Lady, and is choosing…"
        return "Three quests are won, but evil has one shot at Merlin…"

    def section_title(self) -> str:
        table = self.state.table
        return "" if table.phase in ("assassinate", "over") else f"Quest {len(table.quests) + 1}"

    def is_reveal(self, entry: Entry) -> bool:
        return entry.event.type in ("voted", "quested")

    def whole_log(self) -> list[Text]:
        """Add the full grid, since the table has room for the latest proposals only."""
        made = history.proposals(self.timeline.history)
        seats = self.roster.seat_count
        names = [Text(), *(self.roster.label(seat, NAME_WIDTH) for seat in range(seats))]
        grid = history.grid(made, seats, PAGE_WIDTH - NAME_WIDTH - 1)
        return [*super().whole_log(), Text(), *beside(names, NAME_WIDTH + 1, grid)]

    def draw(self, width: int) -> list[Text]:
        table, seats = self.state.table, self.roster.seat_count
        made = history.proposals(self.timeline.history)
        if table.phase == "propose":
            draft = self._picked if self.prompt else ()
            made.append(history.Proposal(len(table.quests), table.leader, draft))
        players = [self._player(seat) for seat in range(seats)]
        left = max(line.cell_len for line in players) + 1
        rows = [Text("    ● team ◆◇ leader", GREY), *players, Text("    Team approved?", GREY)]
        return [
            *history.tracks(table),
            *beside(rows, left, history.grid(made, seats, width - left)),
        ]

    def controls(self, width: int) -> list[Text]:
        if self.state.table.phase == "inspect" and self.roster.running:
            return [Text(LADY, BLUE)]
        return super().controls(width)

    def _player(self, seat: int) -> Text:
        table = self.state.table
        pointer = "▸" if self._picking and seat == self._cursor else " "
        number = (f"{pointer}{seat + 1:>2} ", KEY if self._picking else GREY)
        if table.roles:
            role = table.roles[seat]
            note = Text(f" {role.title()}", RED if role in EVIL_ROLES else BLUE)
            return Text.assemble(number, fit(self.roster.label(seat, NAME_WIDTH), NAME_WIDTH), note)
        lady = " Lady" * (seat == table.lady)
        name = self.roster.label(seat, NAME_WIDTH + 1 - len(lady)) + Text(lady, BLUE)
        if self._picking and seat in self._picked:
            name.stylize(f"reverse {GOLD}")
        waiting = ("…" if seat in table.waiting else " ", KEY)
        return Text.assemble(number, fit(name, NAME_WIDTH + 1), waiting)

    def keys(self) -> list[Key]:
        private = self.state.private
        if private is None or self.state.result:
            return super().keys()
        label = "your role" if self._role_seen else "SEE YOUR ROLE"
        return [*super().keys(), key("r", label, partial(self._show_role, private))]

    def move_keys(self) -> list[Key]:
        phase, seats = self.state.table.phase, self.roster.seat_count
        if phase == "vote":
            return [
                key("y", "approve", partial(self.send, Vote(approve=True))),
                key("n", "reject", partial(self.send, Vote(approve=False))),
            ]
        if phase == "quest":
            # Both keys work alike for both sides, or a neighbour could tell the sides apart.
            success, fail = Quest(success=True), Quest(success=False)
            return [
                key("s", "success", partial(self.send, success)),
                key("f", "fail", partial(self.send, fail if fail in self.moves else success)),
            ]
        digits = {str((seat + 1) % 10): partial(self._pick, seat) for seat in range(seats)}
        return [
            Key("1-9, 0" if seats == 10 else f"1-{seats}", "pick", digits),
            Key("↑↓", "choose", arrows(self._step, up=-1, down=1)),
            key("space", "pick", partial(self._pick, self._cursor)),
            key("enter", "propose" if phase == "propose" else "confirm", self._confirm),
        ]

    def _step(self, by: int) -> None:
        self._cursor = (self._cursor + by) % self.roster.seat_count

    def _pick(self, seat: int) -> None:
        """Pick a seat, or unpick it. One pick too many drops the earliest."""
        self._cursor = seat
        if seat in self._picked:
            self._picked = tuple(other for other in self._picked if other != seat)
        else:
            self._picked = (*self._picked, seat)[-self._picks_needed :]

    def _confirm(self) -> None:
        if len(self._picked) < self._picks_needed:
            self.shell.flash(f"pick {self._picks_needed - len(self._picked)} more first")
            return
        move: AvalonMove
        match self.state.table.phase:
            case "propose":
                move, objection = Propose(team=self._picked), "that team cannot go"
            case "inspect":
                move, objection = Inspect(target=self._picked[0]), "they have held the Lady already"
            case _:
                move, objection = Assassinate(target=self._picked[0]), "name someone else"
        if move not in self.moves:
            self.shell.flash(objection)
            return
        self.send(move)
        if isinstance(move, Inspect):
            self.shell.flash("press r to see what the Lady told you")

    def _show_role(self, private: AvalonPrivate) -> None:
        self._role_seen = True
        lines = [Text(self.roster.fill(line)) for line in self.words.private]
        if private.quest_cards:
            cards = ", ".join("success" if card else "fail" for card in private.quest_cards)
            lines.append(Text(f"Your quest cards: {cards}."))
        self.show_secrets(lines)
