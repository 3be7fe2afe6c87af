"""The seats' secret roles, and seating a bot where a deal gives it the role that was asked for."""

import random
from collections.abc import Mapping
from functools import lru_cache

from playhall_engine.engine import AnyEngine, Engine
from playhall_engine.game import Game
from playhall_engine.installed import find_game
from playhall_engine.narrator import Narrator
from playhall_engine.turn import seat_names


def _has_roles(game: Game) -> bool:
    return (
        game.narrator.role is not Narrator.role
        or game.engine.roles_in_play is not Engine.roles_in_play
    )


def roles_of(engine: AnyEngine) -> list[str]:
    """Return each seat's role, or "". It is spelled as in `roles_in_play`, if it is there."""
    game = find_game(engine.game)
    if not _has_roles(game):
        return [""] * engine.seats
    narrator = game.narrator(engine.rules, seat_names(engine.seats))
    in_play = {_folded(role): role for role in engine.roles_in_play()}
    roles = []
    for private in map(engine.private, range(engine.seats)):
        shown, field = narrator.role(private), str(getattr(private, "role", ""))
        roles.append(in_play.get(_folded(shown)) or in_play.get(_folded(field)) or shown)
    return roles


def seats_by_role(engine: AnyEngine) -> dict[str, list[int]]:
    """Return the seats of each role and each side. A role hides a side of the same name."""
    roles = roles_of(engine)
    sides = {name: list(seats) for name, seats in engine.sides().items() if seats}
    return sides | {
        role: [seat for seat, held in enumerate(roles) if held == role] for role in roles if role
    }


def seating_with(
    wanted: Mapping[int, str], engine: AnyEngine, rng: random.Random
) -> list[int] | None:
    """Return the bot in each seat, at random but for the roles `wanted` by bot, if they fit."""
    seats_of = {_folded(name): seats for name, seats in seats_by_role(engine).items()}
    allowed = {bot: seats_of.get(_folded(role), []) for bot, role in wanted.items()}
    free = rng.sample(range(engine.seats), engine.seats)
    seated: dict[int, int] = {}  # by seat
    for bot in sorted(allowed, key=lambda bot: len(allowed[bot])):  # a role before its side
        seat = next((seat for seat in free if seat in allowed[bot]), None)
        if seat is None:
            return None
        free.remove(seat)
        seated[seat] = bot
    others = [bot for bot in range(engine.seats) if bot not in wanted]
    seated.update(zip(free, rng.sample(others, len(others)), strict=True))
    return [seated[seat] for seat in range(engine.seats)]


@lru_cache(maxsize=256)
def _folded(name: str) -> str:
    return name.casefold().replace("_", " ")
