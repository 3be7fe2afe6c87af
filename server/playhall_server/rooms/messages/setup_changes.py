"""The notice that tells a room what its host has changed."""

from collections.abc import Iterator

from playhall_engine.game import Game
from playhall_protocol.offers import Option
from playhall_server.rooms.log.entries import RoomSetup


def describe_changes(old: RoomSetup, new: RoomSetup, game: Game) -> str:
    """Return a sentence for the room, or "" if nothing differs."""
    changes = "; ".join(_changes(old, new, game))
    return changes and f"The host changed the table. {changes}."


def _changes(old: RoomSetup, new: RoomSetup, game: Game) -> Iterator[str]:
    if old.game != new.game:
        yield f"Game: {game.title}"
    else:
        for option in game.offer.options:
            if old.rules.get(option.key) != (value := new.rules.get(option.key)):
                yield f"{option.title}: {_in_words(option, value)}"
    if old.seats != new.seats:
        yield f"Seats: {new.seats}"
    if old.clock != new.clock:
        yield f"Clock: {new.clock:g} s a move" if new.clock else "Clock: none"
    if old.public != new.public:
        yield f"Listed for everyone: {'yes' if new.public else 'no'}"
    if old.bot_chat != new.bot_chat:
        yield f"Bots talk: {'yes' if new.bot_chat else 'no'}"


def _in_words(option: Option, value: object) -> str:
    if isinstance(value, list):
        return ", ".join(_in_words(option, item) for item in value) or "none"
    titles = (choice.title for choice in option.choices if choice.value == value)
    return next(titles, "the usual" if value is None else str(value))
