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
from playhall_server.storage.writes import Announced, Banned

log = logging.getLogger(__name__)

MAX_ROWS = 2000  # in one report, which must fit a connection's backlog
MAX_NAMESAKES = 20  # listed when a name is not enough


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
        case "unannounce":
            await _announce(club, "")
            return Report(text="No announcement stands now."), None
        case _ if argument is None:
            raise Refused("bad_message", f"{request.command} needs an argument")
        case "announce":
            people = await _announce(club, argument)
            text = f"Announced. People connected: {people}. It stands until you `unannounce` it."
            return Report(text=text), None
        case "close":
            code = room_code(argument)
            if not await club.on_all_nodes(commands.close, code):
                raise Refused("no_such_room", f"there is no open room {quoted(code)}")
            return Report(text=f"Closed {code}."), code
        case _:
            player = await _find_player(club, argument, by_name=request.command != "erase")
            return Report(text=await _act_on_player(club, request.command, player)), player


async def _announce(club: Club, text: str) -> int:
    """Replace the announcement, and return how many people are connected to see it."""
    await club.hall.journal.store(Announced(text))
    return len(await club.on_all_nodes(club.commands.announce, text))


def _table(what: str, columns: list[str], rows: list[list[str]]) -> Report:
    cut = f" These are the first {MAX_ROWS}." if len(rows) > MAX_ROWS else ""
    return Report(text=f"{len(rows)} {what}.{cut}", columns=columns, rows=rows[:MAX_ROWS])


async def _find_player(club: Club, typed: str, *, by_name: bool) -> str:
    """Return the id of the player meant, or refuse with the ids that a name could mean."""
    store = club.hall.store
    if await store.names([typed]):
        return typed
    named = await store.players_named(typed.strip(), MAX_NAMESAKES)
    if by_name and len(named) == 1:
        return named[0]
    connected = {
        player: f"{player} (connected{f', in room {room}' if room else ''})"
        for player, name, _, room in await club.on_all_nodes(club.commands.who)
        if name.casefold() == typed.strip().casefold()
    }
    choices = [*connected.values(), *(player for player in named if player not in connected)]
    if not choices:
        advice = "give a name, or the id that `who` shows"
        raise Refused("not_allowed", f"there is no player {quoted(typed)}; {advice}")
    listed = ", ".join(choices[:MAX_NAMESAKES])
    raise Refused("not_allowed", f"give the id of the {quoted(typed)} that you mean: {listed}")


async def _act_on_player(club: Club, command: str, player: str) -> str:
    if command == "erase":
        done = await maintenance.erase(club, player)
        return f"Erased {player}." + ("" if done else " Their many games are still being done.")
    named = f"{(await club.hall.store.names([player])).get(player)} ({player})"
    await club.hall.journal.store(Banned(player, command == "ban"))
    if command == "unban":
        return f"{named} may come back."
    await club.on_all_nodes(club.commands.ban, player)
    return f"Banned {named}."
