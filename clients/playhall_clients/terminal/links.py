"""The links that the web client gives out: to a room, and to a game's replay."""

import re


def replay_in(link: str) -> str | None:
    """The id of the game whose replay a link leads to, if it does."""
    found = re.search(r"(?:#|%23)/game/(\w+)", link, re.ASCII)
    return found[1] if found else None


def place_in(link: str) -> str | None:
    """The link itself if it leads to a room or a replay, and not just to a server."""
    return link if re.search(r"(?:#|%23)/(?:room|game)/\w", link) else None


def server_in(link: str) -> str:
    return re.split(r"#|%23", link)[0]
