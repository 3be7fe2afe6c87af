"""Whot!'s events, told in the table's own words."""

from collections.abc import Sequence

from rich.text import Text

from playhall_clients.terminal.boards.cards import chip, chip_rows, shape_name
from playhall_clients.terminal.ink import GREY, KEY, RED, counted, fit
from playhall_clients.terminal.roster import Roster
from playhall_clients.terminal.words import SPECIAL_NAMES
from playhall_protocol.games import Event
from playhall_protocol.games.whot import (
    NUMBER_OF,
    DealEnded,
    Dealt,
    DrawCause,
    Drew,
    LastCard,
    Played,
    Reshuffled,
)

_DRAWS: dict[DrawCause, str] = {
    "market": "goes to market",
    "debt": "picks {count}",
    "general_market": "picks {count}",
    "missed_call": "did not call: picks {count}",
    "finish": "ends on a special: picks {count}",
}


def tell(event: Event, roster: Roster, specials: Sequence[int]) -> Text | None:
    match event:
        case Dealt():
            return Text.assemble(("A new deal. The call card is ", GREY), chip(event.top))
        case Played():
            line = Text.assemble(f"{roster.name(event.seat)} plays ", chip(event.card))
            if event.request:
                return Text.assemble(line, ": I need ", shape_name(event.request))
            if NUMBER_OF[event.card] in specials:
                line.append(f": {SPECIAL_NAMES[NUMBER_OF[event.card]][0]}!", "bold")
            return line
        case Drew():
            deed = _DRAWS[event.cause].format(count=event.count)
            return Text(f"{roster.name(event.seat)} {deed}", GREY)
        case Reshuffled():
            return Text("The pile is shuffled into the market", GREY)
        case LastCard():
            return Text(f"{roster.name(event.seat)}: last card!", KEY)
        case DealEnded(out=int(out)):
            return Text(f"{roster.name(out)} is out, counting {event.totals[out]}", f"bold {RED}")
        case DealEnded():
            return Text("Tender! Hands are counted" if all(event.hands) else "Check up!", KEY)
    return None


def count(ended: DealEnded, seats: Sequence[int], roster: Roster, width: int) -> list[Text]:
    """The hands of these seats with their totals, lowest first."""
    lines = [Text(f"{'':16}Total  Hand (stars count double)", GREY)]
    for seat in sorted(seats, key=lambda seat: ended.totals[seat]):
        first, *rest = chip_rows(ended.hands[seat], width - 23) or [Text("check up!", KEY)]
        total = (f"{ended.totals[seat]:>5}  ", f"bold {RED}" if seat == ended.out else "bold")
        lines.append(Text.assemble(fit(Text(roster.name(seat)), 16), total, first))
        lines += [Text.assemble(" " * 23, line) for line in rest]
    return lines


def market_lines(cards: int, refills: int | None) -> list[Text]:
    then = "then tender" if refills == 0 else "then a reshuffle"
    return [
        Text.assemble(("Market ", GREY), (counted(cards, "card"), "bold")),
        Text(f"       {then}", GREY),
    ]
