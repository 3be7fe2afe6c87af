"""Draw Avalon's public history: the quest track, and the grid of proposals and votes."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from rich.text import Text

from playhall_clients.terminal.ui.text import BLUE, FAINT, GOLD, GREEN, GREY, KEY, RED, counted
from playhall_games.avalon.models import (
    MAX_REJECTIONS,
    AvalonTable,
    Proposed,
    Quested,
    Voted,
    is_approved,
)

YES, NO = ("✓", GREEN), ("✗", RED)
LEGEND = [
    Text("● on the team   ◆ leads, on it   ◇ leads, off it   … yet to move", GREY),
    Text.assemble(YES, (" approved   ", GREY), NO, (" rejected   * takes two fails", GREY)),
]


@dataclass
class Proposal:
    quest: int
    leader: int
    team: Sequence[int]
    approvals: Sequence[bool] | None = None

    def cell(self, seat: int) -> Text:
        marks = "◇◆" if seat == self.leader else " ●"
        place = (marks[seat in self.team], GOLD if seat in self.team else GREY)
        vote = ("·", GREY) if self.approvals is None else YES if self.approvals[seat] else NO
        # The shading ties a mark to its vote when the columns have no gaps.
        return Text.assemble(place, vote, style="on #444444" if seat in self.team else "")

    def verdict(self) -> Text:
        if self.approvals is None:
            return Text("  ")
        return Text.assemble(" ", YES if is_approved(self.approvals) else NO)


def proposals(history: Iterable[object]) -> list[Proposal]:
    made: list[Proposal] = []
    quest = 0
    for event in history:
        if isinstance(event, Proposed):
            made.append(Proposal(quest, event.seat, event.team))
        elif isinstance(event, Voted):
            made[-1].approvals = event.approvals
        elif isinstance(event, Quested):
            quest += 1
    return made


def grid(made: Sequence[Proposal], seats: int, width: int) -> list[Text]:
    """Draw a heading, a row for each seat and a row of outcomes. Old columns are cut first."""
    quests = len({proposal.quest for proposal in made})
    gap = " " if 3 * len(made) + 2 * quests <= width else ""
    made = made[-max(1, (width - quests) // 2) :]
    rows = [Text() for _ in range(seats + 2)]
    for quest in sorted({proposal.quest for proposal in made}):
        group = [proposal for proposal in made if proposal.quest == quest]
        cells = [
            [Text(f"Q{quest + 1}", GREY), *[Text("  ")] * (len(group) - 1)],
            *([proposal.cell(seat) for proposal in group] for seat in range(seats)),
            [proposal.verdict() for proposal in group],
        ]
        for row, parts in zip(rows, cells, strict=True):
            row.append_text(Text.assemble((f"│{gap}", FAINT), Text(gap).join(parts), gap))
    return rows


def tracks(table: AvalonTable) -> list[Text]:
    quests = Text()
    for number, size in enumerate(table.team_sizes):
        if number < len(table.quests):
            quest = table.quests[number]
            fails = counted(quest.fails, "fail") if quest.fails else "won"
            label, style = (f"✓{fails}", BLUE) if quest.success else (f"✗{fails}", RED)
            style = f"bold reverse {style}"
        else:
            label = f"Q{number + 1}: {size}{'*' * (table.fails_needed[number] > 1)}"
            now = number == len(table.quests) and table.phase not in ("assassinate", "over")
            style = f"underline {KEY}" if now else GREY
        quests += Text.assemble((label.center(8), style), " ")
    last_chance = table.rejections == MAX_REJECTIONS - 1
    two_fails = "   * takes two fails" * (max(table.fails_needed) > 1)
    rejections = Text.assemble(
        ("Rejected  ", GREY),
        ("✗ " * table.rejections, RED),
        ("· " * (MAX_REJECTIONS - table.rejections), GREY),
        (" one more and evil wins!", f"bold {RED}") if last_chance else (two_fails, GREY),
    )
    return [quests, rejections]
