"""The count at the end of a deal of Whot!"""

from collections.abc import Sequence

from rich.text import Text

from playhall_clients.terminal.boards.whot.cards import chip_rows
from playhall_clients.terminal.roster import Roster
from playhall_clients.terminal.ui.text import GREY, KEY, RED, beside, fit
from playhall_games.whot.models import DealEnded


def count_lines(ended: DealEnded, seats: Sequence[int], roster: Roster, width: int) -> list[Text]:
    """Return the hands of these seats with their totals, lowest first."""
    lines = [Text(f"{'':16}Total  Hand (stars count double)", GREY)]
    for seat in sorted(seats, key=lambda seat: ended.totals[seat]):
        hand = chip_rows(ended.hands[seat], width - 23) or [Text("check up!", KEY)]
        total = (f"{ended.totals[seat]:>5}  ", f"bold {RED}" if seat == ended.out else "bold")
        lines += beside([Text.assemble(fit(roster.label(seat, 15), 16), total)], 23, hand)
    if ended.out is not None:
        lines.append(Text(f"{roster.name(ended.out)} has the highest count, and is out.", RED))
    return lines
