"""The games on the wire. A new game adds its types to the unions and one line to `GAMES`."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated

from pydantic import Field, ValidationError

from playhall_protocol.base import Rules
from playhall_protocol.errors import Refused, explain, quoted
from playhall_protocol.games import avalon, duel, whot

Move = Annotated[whot.WhotMove | avalon.AvalonMove | duel.Throw, Field(discriminator="type")]
Event = Annotated[whot.WhotEvent | avalon.AvalonEvent | duel.Round, Field(discriminator="type")]
Table = whot.WhotTable | avalon.AvalonTable | duel.DuelTable
Private = whot.WhotPrivate | avalon.AvalonPrivate | duel.DuelPrivate


@dataclass(frozen=True)
class GameSpec:
    name: str
    title: str
    min_seats: int
    max_seats: int
    rules: type[Rules]
    clock: int | None = None  # seconds a move, unless the host says otherwise
    teams: bool = False  # the winners are one side and the rest another
    paced: bool = True  # whether built-in bots pause, so that people can follow


GAMES = {
    spec.name: spec
    for spec in (
        GameSpec("whot", "Whot!", 2, 6, whot.WhotRules, clock=45),
        GameSpec("avalon", "Avalon", 5, 10, avalon.AvalonRules, teams=True),
        GameSpec("rps", "Rock-paper-scissors", 2, 2, duel.RpsRules, paced=False),
        GameSpec("oracle", "The oracle game", 2, 2, duel.OracleRules, paced=False),
    )
}


def game_spec(game: str) -> GameSpec:
    if game not in GAMES:
        raise Refused("bad_rules", f"unknown game {quoted(game)}; choose from {', '.join(GAMES)}")
    return GAMES[game]


def parse_rules(game: str, seats: int, options: Mapping[str, object] | None = None) -> Rules:
    """Fill in the defaults, or refuse an impossible set-up with the reason."""
    spec = game_spec(game)
    if not spec.min_seats <= seats <= spec.max_seats:
        fixed = spec.min_seats == spec.max_seats
        allowed = spec.min_seats if fixed else f"{spec.min_seats} to {spec.max_seats}"
        raise Refused("bad_rules", f"{spec.title} takes {allowed} seats, not {seats}")
    try:
        rules = spec.rules.model_validate(options or {})
        rules.check_seats(seats)
    except ValidationError as error:
        raise Refused("bad_rules", explain(error, unknown="option")) from None
    except ValueError as error:
        raise Refused("bad_rules", str(error)) from None
    return rules
