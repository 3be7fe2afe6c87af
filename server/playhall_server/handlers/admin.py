"""An operator's commands."""

import logging

from playhall_protocol.admin import Report
from playhall_protocol.base import room_code
from playhall_protocol.errors import Refused, quoted
from playhall_protocol.to_client import Records
from playhall_protocol.to_server import Admin
from playhall_server.club import maintenance
from playhall_server.club.club import Club
from playhall_server.connections.peer import Peer
from playhall_server.finished_games.downloads import records_page
from playhall_server.handlers.passwords import require_secret
from playhall_server.storage.writes import Banned

log = logging.getLogger(__name__)

MAX_ROWS = 2000  # in one report, which must fit a connection's backlog


async def admin(club: Club, peer: Peer, request: Admin) -> None:
    try:
        require_secret(club.hall, peer, "admin key", request.key, club.admin_key)
    except Refused as refusal:
        if refusal.code == "not_allowed":
            log.warning("wrong admin key", extra={"address": peer.address})
        raise
    answer, target = await _run_command(club, request)
    if not (request.command == "export" and request.argument):  # its later pages are one act
        details = {"command": request.command, "target": target, "address": peer.address}
        log.warning("operator acted", extra=details)
    club.hall.journal.send(peer, answer)


async def _run_command(club: Club, request: Admin) -> tuple[Report | Records, str | None]:
    """Run a command. Return its answer, and its target as the log may show it."""
    commands, argument = club.commands, request.argument
    match request.command:
        case "who":
            rows = sorted(await club.on_all_nodes(commands.who), key=lambda row: row[2] == "bot")
            return _table("connected", ["player", "name", "is", "room"], rows), None
        case "rooms":
            rows = await club.on_all_nodes(commands.rooms)
            return _table("open", ["code", "game", "status", "seats", "who"], rows), None
        case "export":
            return await records_page(club.hall.store, None, argument), None
        case _ if argument is None:
            raise Refused("bad_message", f"{request.command} needs an argument")
        case "announce":
            people = await club.on_all_nodes(commands.announce, argument)
            return Report(text=f"Announced. People connected: {len(people)}."), None
        case "close":
            code = room_code(argument)
            if not await club.on_all_nodes(commands.close, code):
                raise Refused("no_such_room", f"there is no open room {quoted(code)}")
            return Report(text=f"Closed {code}."), code
        case _:
            return Report(text=await _act_on_player(club, request.command, argument)), argument


def _table(what: str, columns: list[str], rows: list[list[str]]) -> Report:
    cut = f" These are the first {MAX_ROWS}." if len(rows) > MAX_ROWS else ""
    return Report(text=f"{len(rows)} {what}.{cut}", columns=columns, rows=rows[:MAX_ROWS])


async def _act_on_player(club: Club, command: str, player: str) -> str:
    if not await club.hall.store.names([player]):
        advice = "give the id that `who`, a leaderboard or a record shows"
        raise Refused("not_allowed", f"there is no player {quoted(player)}; {advice}")
    if command == "erase":
        done = await maintenance.erase(club, player)
        return f"Erased {player}." + ("" if done else " Their many games are still being done.")
    await club.hall.journal.store(Banned(player, command == "ban"))
    if command == "unban":
        return f"{player} may come back."
    await club.on_all_nodes(club.commands.expel, player, "you are banned from this server")
    return f"Banned {player}."
