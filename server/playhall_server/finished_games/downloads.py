"""Records in pages, for a player's download and an operator's export."""

import re

from playhall_protocol.errors import Refused, quoted
from playhall_protocol.to_client import Records
from playhall_server.storage.store import Store

PAGE_GAMES = 100
PAGE_BYTES = 300_000  # well within a connection's backlog


async def records_page(store: Store, player: str | None, after: str | None) -> Records:
    """Return a page of one player's games, or of everybody's, oldest first."""
    cursor = re.fullmatch(r"([0-9]{1,15}):(\w*)", after or "0:")
    if cursor is None:
        raise Refused("bad_message", f"{quoted(after)} is not the `next` of an earlier page")
    rows = await store.records(player, (int(cursor[1]), cursor[2]), PAGE_GAMES + 1)
    lines: list[str] = []
    size, last = 0, None
    for ended_ms, game_id, record in rows[:PAGE_GAMES]:
        size += len(record)
        if lines and size > PAGE_BYTES:
            break
        lines.append(record)
        last = f"{ended_ms}:{game_id}"
    return Records(lines=lines, next=last if len(lines) < len(rows) else None)
