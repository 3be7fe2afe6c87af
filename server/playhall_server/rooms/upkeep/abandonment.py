"""Stopping games that only the server's bots still play, when one address has left many."""

from collections import Counter

from playhall_server.rooms.room import Room
from playhall_server.rooms.services import Services

GRACE_SECONDS = 30  # for a watcher who has only lost their connection


def stop_abandoned_games(services: Services) -> None:
    """Stop each address's abandoned games, except its oldest few, which are played out."""
    counts: Counter[str] = Counter()
    for room in list(services.directory.rooms.values()):
        if room.opened_from and _is_abandoned(room, services.clock()):
            counts[room.opened_from] += 1
            if counts[room.opened_from] > services.limits.abandoned_games_per_address:
                left = (one.seat for one in room.owners() if one and not one.kind)
                room.stop(
                    "Nobody was playing or watching, so the game was stopped.", next(left, None)
                )


def _is_abandoned(room: Room, now: float) -> bool:
    deserted_since = room.deserted_since
    if deserted_since is None or now - deserted_since < GRACE_SECONDS or room.status != "playing":
        return False
    return not any(
        one.login and one.seat is not None and (one.owned or not one.kind)
        for one in room.members.values()
    )
