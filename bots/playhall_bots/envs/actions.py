"""Listing every move that could be legal at a table, from the game's move models."""

import contextlib
import math
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from itertools import product
from typing import Any

from pydantic import TypeAdapter

from playhall_bots.common.env import LIST_THE_MOVES, action_key
from playhall_bots.envs.survey import random_play
from playhall_engine.game import Game
from playhall_protocol.base import Rules, Seat, Wire
from playhall_protocol.errors import PlayhallError, Refused
from playhall_protocol.free_text import blanked

MOST_ACTIONS = 10_000  # of one type of move
# If some move was legal in fewer of the random games than this, there are probably others unseen.
FEWEST_SIGHTINGS = 2

Schema = Mapping[str, Any]
_SEAT: Schema = TypeAdapter(Seat).json_schema()


class _TooMany(Exception):
    """A field has no bounds, or bounds that are too wide."""


def derive_moves(game: Game, seats: int, rules: Rules) -> list[Wire]:
    """Return the moves by action, or raise `PlayhallError` with what the game must add.

    A type of move whose fields are bounded gets an action for every value that they allow. Any
    other gets one for each move that was legal in random play.
    """
    schema = game.move_adapter.json_schema()
    by_type: dict[str, list[Wire]] = {}
    open_fields: dict[str, str] = {}  # by type of move
    for name, reference in schema["discriminator"]["mapping"].items():
        try:
            values = _Values(schema["$defs"], seats).of({"$ref": reference})
            by_type[name] = [move for move in _valid(game, values) if dict(move)["type"] == name]
        except _TooMany as field:
            open_fields[name] = str(field)
    if open_fields:
        by_type |= _seen_in_play(game, seats, rules, open_fields)
    return [move for name in sorted(by_type) for move in by_type[name]]


def _valid(game: Game, values: Sequence[object]) -> list[Wire]:
    moves = {}
    for value in values:
        with contextlib.suppress(Refused):  # by a validator, which a schema does not show
            move = game.parse_move(value)
            moves[action_key(move)] = move
    return list(moves.values())


def _seen_in_play(
    game: Game, seats: int, rules: Rules, open_fields: Mapping[str, str]
) -> dict[str, list[Wire]]:
    seen: dict[str, dict[str, Wire]] = {name: {} for name in open_fields}
    games_with = defaultdict[str, set[int]](set)  # by action key

    def unlistable(name: str) -> PlayhallError:
        return PlayhallError(
            f"{game.title} has no environment, since its {name!r} moves cannot be listed: "
            f"there are too many values of {open_fields[name]}. {LIST_THE_MOVES}"
        )

    for moment in random_play(game, seats, rules):
        for move in moment.engine.moves(moment.seat):
            if move.type in seen:
                seen[move.type].setdefault(key := action_key(move), blanked(move))
                games_with[key].add(moment.game)
                if len(seen[move.type]) > MOST_ACTIONS:
                    raise unlistable(move.type)
    for name, moves in seen.items():
        if any(len(games_with[key]) < FEWEST_SIGHTINGS for key in moves):
            raise unlistable(name)
    return {name: [moves[key] for key in sorted(moves)] for name, moves in seen.items()}


class _Values:
    """Lists the values that a JSON schema allows, or raises `_TooMany` with the field's name."""

    def __init__(self, definitions: Mapping[str, Schema], seats: int) -> None:
        self._definitions = definitions
        self._seats = seats

    def of(self, schema: Schema, field: str = "", within: Collection[str] = ()) -> Sequence[Any]:
        """`within` names the models that the field is in, so that one inside itself is noticed."""
        match schema:
            case {"$ref": reference} if reference not in within:
                model = self._definitions[reference.rpartition("/")[2]]
                return self.of(model, field, (*within, reference))
            case {"const": value}:
                return [value]
            case {"enum": values}:
                return list(values)
            case {"anyOf": options} | {"oneOf": options}:
                return [value for option in options for value in self.of(option, field, within)]
            case {"type": "null"}:
                return [None]
            case {"type": "boolean"}:
                return [False, True]
            case {"type": "integer"}:
                return self._integers(schema, field)
            case {"properties": fields}:
                parts = [self.of(part, name, within) for name, part in fields.items()]
                rows = _combinations(parts, " and ".join(sorted(fields.keys() - {"type"})))
                return [dict(zip(fields, row, strict=True)) for row in rows]
            case {"prefixItems": items}:
                return _combinations([self.of(item, field, within) for item in items], field)
            case {"items": item, "maxItems": longest}:
                values, lists = self.of(item, field, within), list[Any]()
                for length in range(schema.get("minItems", 0), longest + 1):
                    lists += _combinations([values] * length, field)
                    if len(lists) > MOST_ACTIONS:
                        raise _TooMany(field)
                return lists
        raise _TooMany(field)

    def _integers(self, schema: Schema, field: str) -> range:
        if _SEAT.items() <= schema.items():
            return range(self._seats)
        least = schema.get("minimum", schema.get("exclusiveMinimum", -math.inf) + 1)
        most = schema.get("maximum", schema.get("exclusiveMaximum", math.inf) - 1)
        if most - least >= MOST_ACTIONS:
            raise _TooMany(field)
        return range(math.ceil(least), math.floor(most) + 1)


def _combinations(parts: Sequence[Sequence[Any]], field: str) -> list[list[Any]]:
    if math.prod(map(len, parts)) > MOST_ACTIONS:
        raise _TooMany(field)
    return list(map(list, product(*parts)))
