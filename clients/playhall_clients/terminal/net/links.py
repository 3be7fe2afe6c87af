"""The links that the web client gives out: to a room, a tournament, and a game's replay."""

import re

from playhall_protocol.base import room_code
from playhall_protocol.club import TOURNAMENT_CODE_LENGTH


def replay_in(link: str) -> str | None:
    """The id of the game whose replay a link leads to, if it does."""
    found = re.search(r"(?:#|%23)/game/(\w+)", link, re.ASCII)
    return found[1] if found else None


def place_in(link: str) -> str | None:
    """The link itself if it leads to a room, a tournament or a replay, and not just to a server."""
    return link if re.search(r"(?:#|%23)/(?:room|tournament|game)/\w", link) else None


def is_tournament(code_or_link: str) -> bool:
    return len(room_code(code_or_link)) == TOURNAMENT_CODE_LENGTH
