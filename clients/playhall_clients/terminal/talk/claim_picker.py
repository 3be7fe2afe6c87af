"""Make a claim with the keys, below the table so that the table stays in view."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from pydantic import TypeAdapter
from rich.text import Text

from playhall_clients.terminal.cursor import Cursor
from playhall_clients.terminal.shell import Shell
from playhall_clients.terminal.talk.claims import role_title
from playhall_clients.terminal.ui.text import HEADING, KEY, flowed
from playhall_clients.terminal.view import Key, key
from playhall_protocol.talk import Claim

NAME_WIDTH = 11


@dataclass(frozen=True)
class ClaimKind:
    key: str
    label: str
    fields: dict[str, Any]  # the claim's, except for the seat, role or team


CLAIM_KINDS = (
    ClaimKind("a", "accuse", {"type": "side", "evil": True}),
    ClaimKind("v", "vouch for", {"type": "side", "evil": False}),
    ClaimKind("w", "ask", {"type": "ask"}),
    ClaimKind("r", "claim a role", {"type": "role"}),
    ClaimKind("e", "I saw evil", {"type": "saw", "evil": True}),
    ClaimKind("g", "I saw good", {"type": "saw", "evil": False}),
    ClaimKind("s", "send a team", {"type": "team"}),
    ClaimKind("o", "vote out", {"type": "vote"}),
)


class ClaimPicker:
    """Asks for a kind of claim, then for its seat, role or team. `done` gets None on escape."""

    def __init__(
        self,
        shell: Shell,
        types: Sequence[str],
        roles: Sequence[str],
        done: Callable[[Claim | None], object],
    ) -> None:
        self._shell, self._roles, self._done = shell, roles, done
        offered = {*types} if roles else {*types} - {"role"}
        self._kinds = [kind for kind in CLAIM_KINDS if kind.fields["type"] in offered]
        self._choose(None)

    @property
    def _type(self) -> str | None:
        return self._kind.fields["type"] if self._kind else None

    def _choose(self, kind: ClaimKind | None) -> None:
        self._kind = kind
        self._team: set[int] = set()
        self._cursor = Cursor(len(self._labels()))

    def _labels(self) -> list[str]:
        if self._type == "role":
            return [*map(role_title, self._roles)]
        roster = self._shell.roster
        return [roster.short_name(seat, NAME_WIDTH) for seat in range(roster.seat_count)]

    def draw(self, width: int) -> list[Text]:
        if self._kind is None:
            cells = [Text.assemble((kind.key, KEY), f" {kind.label}") for kind in self._kinds]
            return flowed([Text("Claim", HEADING), *cells], width)
        cells = [Text(self._kind.label[:1].upper() + self._kind.label[1:], HEADING)]
        for at, label in enumerate(self._labels()):
            cell = Text.assemble((f"{at + 1}", KEY), "+" if at in self._team else " ", label)
            cell.stylize("reverse" if at == self._cursor.at or at in self._team else "")
            cells.append(cell)
        return flowed(cells, width)

    def keys(self) -> list[Key]:
        if self._kind is None:
            kinds = {kind.key: partial(self._choose, kind) for kind in self._kinds}
            cancel = key("esc", "cancel", partial(self._done, None))
            return [Key("a letter", "chooses what to say", kinds), cancel]
        keys = [Key("←→ or a number", "choose", self._cursor.actions())]
        if self._type == "team":
            keys.append(key("space", "add or drop", self._toggle))
        back = key("esc", "back", partial(self._choose, None))
        return [*keys, key("enter", "say it", partial(self._say, self._kind)), back]

    def _toggle(self) -> None:
        if self._cursor.at is not None:
            self._team ^= {self._cursor.at}
            self._cursor.step(0)  # the next digit starts a new number

    def _say(self, kind: ClaimKind) -> None:
        at = self._cursor.at
        if at is None or (self._type == "team" and not self._team):
            self._shell.flash("choose first, or press esc")
            return
        picked: dict[str, object] = {"seat": at}
        if self._type == "team":
            picked = {"team": sorted(self._team)}
        elif self._type == "role":
            picked = {"role": self._roles[at]}
        self._done(TypeAdapter(Claim).validate_python(kind.fields | picked))
