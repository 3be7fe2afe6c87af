"""Parse the links to a room, a tournament and a game's replay."""

import re

from playhall_protocol.base import room_code
from playhall_protocol.club import TOURNAMENT_CODE_LENGTH


def replay_id_in(link: str) -> str | None:
    """Return the game's id in a link to a replay, or None for any other link."""
    found = re.search(r"(?:#|%23)/game/(\w+)", link, re.ASCII)
    return found[1] if found else None


def deep_link(link: str) -> str | None:
    """Return the link if it leads to a room, a tournament or a replay, and otherwise None."""
    return link if re.search(r"(?:#|%23)/(?:room|tournament|game)/\w", link) else None


def is_tournament(code_or_link: str) -> bool:
    return len(room_code(code_or_link)) == TOURNAMENT_CODE_LENGTH
