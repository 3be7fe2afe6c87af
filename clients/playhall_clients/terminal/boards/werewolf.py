"""The Werewolf table. Until the game is over, it shows a secret only while asked to."""

from collections.abc import Sequence

from rich.text import Text

from playhall_clients.terminal.boards.board import Board
from playhall_clients.terminal.cursor import Cursor
from playhall_clients.terminal.talk.claims import role_title, standing
from playhall_clients.terminal.ui.text import BLUE, FAINT, GOLD, GREEN, GREY, KEY, RED, fit, wrapped
from playhall_clients.terminal.view import Key, key
from playhall_games.werewolf.models import (
    DEAD_CHANNEL,
    WOLF_SIDE,
    WOLVES_CHANNEL,
    Dawn,
    DayVote,
    DayVoted,
    Night,
    WerewolfEvent,
    WerewolfMove,
    WerewolfPrivate,
    WerewolfTable,
    death_in,
)
from playhall_protocol.talk import Claim, RoleClaim, SawClaim, VoteClaim
from playhall_protocol.to_client import State

NAME_WIDTH = 15
VOTE_WIDTH = 7
NIGHT, DAY = "bold white on #00005f", f"bold black on {GOLD}"
LEGEND = (
    Text("† dead   … yet to vote   ✗4 says that seat 4 is a werewolf   ✓4 says not", GREY),
    Text("Naming a fellow werewolf at night looks like any choice, and counts as nobody.", GREY),
)


class WerewolfBoard(Board[State[WerewolfTable, WerewolfPrivate, WerewolfEvent, WerewolfMove]]):
    legend = LEGEND
    _cursor: Cursor
    _nobody = False  # "nobody" is chosen, and awaits confirmation
    _secrets_at: tuple[str, int] | None = None  # the phase and day when they were shown

    def on_prompt(self) -> None:
        self._cursor, self._nobody = Cursor(self.roster.seat_count), False

    @property
    def _night(self) -> bool:
        return self.state.table.phase == "night"

    @property
    def _secrets_shown(self) -> bool:
        """Whether the player has asked to see their secrets since the last dawn or dusk."""
        return self._secrets_at == (self.state.table.phase, self.state.table.day)

    def seats_in_play(self) -> Sequence[int]:
        return self.state.table.alive

    def section_title(self) -> str:
        table = self.state.table
        return "" if table.roles else f"{'Night' if self._night else 'Day'} {table.day}"

    def hides_channel(self, channel: str) -> bool:
        # A spectator's screen may be in everyone's view.
        secret = DEAD_CHANNEL if self.state.seat is None else WOLVES_CHANNEL
        return channel == secret and not (self._secrets_shown or self.over)

    def side_channel(self) -> str | None:
        return (
            WOLVES_CHANNEL if self.state.seat in self.state.table.alive and not self.over else None
        )

    def whispers_first(self) -> bool:
        return self._night  # or a new werewolf asks the whole village whom to kill

    def turn_text(self) -> str:
        target = self._cursor.at
        if target is not None:
            name = self.roster.name(target)
            return f"{f'Choose {name}' if self._night else f'Vote {name} out'}? Enter confirms."
        if self._nobody:
            question = "Choose nobody" if self._night else "Abstain, and let the others decide"
            return f"{question}? Enter confirms."
        return "Night. Everyone names someone." if self._night else "Talk, and then vote."

    def waiting_text(self) -> str:
        table, seat = self.state.table, self.state.seat
        dead = "You are dead. " if seat is not None and seat not in table.alive else ""
        if self._night:
            return f"{dead}Night {table.day}. The village sleeps until everyone has chosen…"
        return f"{dead}Waiting for {self.roster.waiting_names(table.waiting)} to vote…"

    def refusal(self, name: str) -> str:
        seat = self.state.seat
        if seat is not None and seat not in self.state.table.alive and not self.over:
            return "the dead cannot move, but t talks to the other dead"
        return super().refusal(name)

    def draw(self, width: int) -> list[Text]:
        table = self.state.table
        board = standing(self.shell.client.board)
        by_day = table.phase == "vote"
        title = f" {'☀ Day' if by_day else '☾ Night'} {table.day}  {len(table.alive)} alive "
        if table.roles:
            title = f" Ended on day {table.day} "
        targets = self._vote_claims() if by_day else self._last_votes()
        name_end, claims_width = NAME_WIDTH + 6, width - NAME_WIDTH - VOTE_WIDTH - 7
        heading = Text.assemble(
            fit(Text(title, DAY if by_day else NIGHT), name_end),
            fit(Text("Was" if table.roles else "Claims", GREY), claims_width),
            ("Wants" if by_day else "Voted" if targets else "", GREY),
        )
        lines = [heading]
        for seat in range(self.roster.seat_count):
            target = targets.get(seat)
            vote = "" if target is None else self.roster.short_name(target, VOTE_WIDTH)
            claims = [said.claim for said in board if said.seat == seat]
            known = fit(self._role_and_claims(seat, claims), claims_width - 1)
            lines.append(Text.assemble(fit(self._name(seat), name_end), known, " ", vote))
        return lines

    def _name(self, seat: int) -> Text:
        table, name = self.state.table, self.roster.label(seat, NAME_WIDTH)
        pointed = self.prompt is not None and seat == self._cursor.at
        if seat not in table.alive:
            return Text.assemble((f"†{seat + 1:>2} ", RED), (name.plain, f"strike {GREY}"))
        name.stylize("reverse" if pointed else "")
        number = (f"{'▸' if pointed else ' '}{seat + 1:>2} ", KEY if self.prompt else GREY)
        return Text.assemble(number, name, ("…" * (seat in table.waiting), KEY))

    def _role_and_claims(self, seat: int, claims: list[Claim]) -> Text:
        """Draw a seat's role once that is public, and otherwise what it has claimed."""
        table = self.state.table
        known = dict(enumerate(table.roles or ())) | {one.seat: one.role for one in table.shown}
        parts = []
        if role := known.get(seat):
            parts.append(Text(role.title(), f"bold {RED if role in WOLF_SIDE else BLUE}"))
        else:
            parts += [Text(f"{role_title(c.role)}?") for c in claims if isinstance(c, RoleClaim)]
        sightings = [claim for claim in claims if isinstance(claim, SawClaim) and not table.roles]
        for saw in sorted(sightings, key=lambda saw: not saw.evil):
            parts.append(
                Text(f"{'✗' if saw.evil else '✓'}{saw.seat + 1}", RED if saw.evil else GREEN)
            )
        if not sightings:
            parts.append(Text(self._death(seat), FAINT))
        return Text(" ").join(filter(None, parts))

    def _death(self, seat: int) -> str:
        day = 0
        for event in self.timeline.history:
            day += isinstance(event, Dawn)
            if death_in(event) == seat:
                return f"night {day}" if isinstance(event, Dawn) else f"day {day}"
        return ""

    def _last_votes(self) -> dict[int, int | None]:
        votes = [event for event in self.timeline.history if isinstance(event, DayVoted)]
        return dict(enumerate(votes[-1].votes)) if votes else {}

    def _vote_claims(self) -> dict[int, int | None]:
        """Return whom each seat has said today that it wants to vote out."""
        dawns = [entry.move or 0 for entry in self.timeline.log if isinstance(entry.event, Dawn)]
        alive, since = self.state.table.alive, max(dawns, default=0)
        return {
            said.seat: said.claim.seat
            for said in standing(self.shell.client.board)
            if isinstance(said.claim, VoteClaim)
            and said.at >= since
            and {said.seat, said.claim.seat} <= set(alive)
        }

    def controls(self, width: int) -> list[Text]:
        if self._secrets_shown and self.state.private and not self.over:
            return wrapped(Text(" ".join(map(self.roster.fill, self.words.private)), "bold"), width)
        return super().controls(width)

    def keys(self) -> list[Key]:
        if self.over:
            return super().keys()
        own = "your secrets" if self._secrets_at else "SEE YOUR ROLE"
        label = own if self.state.private else "hear the dead"
        shown = "hide secrets" if self._secrets_shown else label
        return [*super().keys(), key("r", shown, self._toggle_secrets)]

    def _toggle_secrets(self) -> None:
        table = self.state.table
        self._secrets_at = ("hidden", 0) if self._secrets_shown else (table.phase, table.day)

    def move_keys(self) -> list[Key]:
        return [
            Key("↑↓ or a number", "choose", self._cursor.actions()),
            key("n", "nobody" if self._night else "abstain", self._choose_nobody),
            key("enter", "confirm", self._confirm),
        ]

    def _choose_nobody(self) -> None:
        self._cursor.at, self._nobody = None, True

    def _confirm(self) -> None:
        target = self._cursor.at
        if target is None and not self._nobody:
            otherwise = "for nobody" if self._night else "to abstain"
            self.shell.flash(f"choose someone first, or press n {otherwise}")
        elif target == self.state.seat:
            self.shell.flash("you cannot name yourself")
        elif target is not None and target not in self.state.table.alive:
            self.shell.flash(f"{self.roster.name(target)} is dead")
        elif self._night:
            # A refusal to name a fellow werewolf would tell a neighbour about both of them.
            choice = Night(target=target)
            self.send(choice if choice in self.moves else Night(target=None))
        else:
            self.send(DayVote(target=target))
