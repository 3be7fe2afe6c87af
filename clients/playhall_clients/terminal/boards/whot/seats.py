"""The seats at a Whot! table: how many cards each holds, and what last happened to each."""

from collections.abc import Sequence

from rich.text import Text

from playhall_clients.terminal.boards.whot.cards import chip
from playhall_clients.terminal.roster import Roster
from playhall_clients.terminal.ui.text import GREY, KEY, RED, counted, fit
from playhall_games.whot.effects import seats_advanced
from playhall_games.whot.models import (
    SHAPE_OF,
    Dealt,
    Drew,
    Played,
    WhotEvent,
    WhotRules,
    WhotTable,
)

NAME_WIDTH = 16
_PLACES = {1: "1st", 2: "2nd", 3: "3rd"}
_DRAWS = {
    "market": "went to market",
    "debt": "+{} picked",
    "general_market": "+{} general market",
    "missed_call": "+{} missed call",
    "finish": "+{} for a special",
}


def with_events(table: WhotTable, events: Sequence[WhotEvent]) -> WhotTable:
    """Return the table in the middle of a move, after these of its events."""
    for event in events:
        hands = list(table.hands)
        if isinstance(event, Played):
            hands[event.seat] -= 1
            shape = event.request or SHAPE_OF[event.card]
            table = table.model_copy(update={"hands": hands, "top": event.card, "shape": shape})
        elif isinstance(event, Drew):
            hands[event.seat] += event.count
            market = max(0, table.market - event.count)
            table = table.model_copy(update={"hands": hands, "market": market})
    return table


def suspended_by(played: Played, table: WhotTable, rules: WhotRules) -> list[int]:
    """Return the seats that miss their turn because of this card. A last card suspends nobody."""
    advanced = seats_advanced(played.card, len(table.hands) - len(table.out), rules)
    if advanced <= 1 or not table.hands[played.seat]:
        return []
    following = [*range(played.seat + 1, len(table.hands)), *range(played.seat)]
    return [seat for seat in following if seat not in table.out][: advanced - 1]


def last_actions(
    history: Sequence[WhotEvent], table: WhotTable, rules: WhotRules
) -> dict[int, Text]:
    """Return, by seat, the last thing that it did or had done to it in this deal."""
    deals = [at for at, event in enumerate(history) if isinstance(event, Dealt)]
    actions: dict[int, Text] = {}
    for event in history[deals[-1] if deals else 0 :]:
        if isinstance(event, Drew):
            style = GREY if event.cause == "market" else f"bold {RED}"
            actions[event.seat] = Text(_DRAWS[event.cause].format(event.count), style)
        elif isinstance(event, Played):
            actions[event.seat] = Text.assemble(("played ", GREY), chip(event.card))
            for seat in suspended_by(event, table, rules):
                actions[seat] = Text("suspended", f"bold {RED}")
    if table.owed and table.turn is not None:
        actions[table.turn] = Text(f"must pick {table.owed}", f"bold {RED}")
    return actions


def seat_lines(
    table: WhotTable, history: Sequence[WhotEvent], rules: WhotRules, roster: Roster
) -> list[Text]:
    actions, lines = last_actions(history, table, rules), []
    acting = getattr(history[-1], "seat", None) if history else None
    for seat, held in enumerate(table.hands):
        action = actions.get(seat, Text())
        if seat in table.out:
            place = len(table.hands) - table.out.index(seat)
            status, action = Text(f"out, {_PLACES.get(place, f'{place}th')}", GREY), Text()
        else:
            status = Text("last card", KEY) if held == 1 else Text(counted(held, "card"))
        if seat == acting:
            action.stylize("reverse")
        pointer = ("▶ " if seat == table.turn else "  ", KEY)
        name = fit(roster.label(seat, NAME_WIDTH), NAME_WIDTH + 1)
        lines.append(Text.assemble(pointer, name, fit(status, 10), action))
    return lines
