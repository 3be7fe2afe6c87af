"""Everything before the screen opens, so that what goes wrong is a sentence in the shell."""

import asyncio
import contextlib
import getpass
import sys

from filelock import BaseFileLock, Timeout
from pydantic import TypeAdapter, ValidationError

from playhall_clients.address import DEFAULT_URL, server_in_link, socket_url
from playhall_clients.handshake import open_socket
from playhall_clients.terminal.app import PlayhallApp
from playhall_clients.terminal.net.connection import Connection, PasswordNeeded
from playhall_clients.terminal.net.identity import Identities
from playhall_clients.terminal.net.links import is_tournament, place_in, replay_in
from playhall_clients.terminal.player.device_link import adopt_player, read_link
from playhall_clients.terminal.player.replay import ReplayViewer
from playhall_clients.terminal.roster import Roster
from playhall_clients.terminal.ui.text import sentence
from playhall_protocol.base import Name, printable, room_code
from playhall_protocol.errors import PlayhallError, Refused, explain


def launch(
    url: str | None,
    room: str | None,
    name: str | None,
    password: str | None = None,
    proxy: str | bool = False,
) -> None:
    """`url` or `room` may be a link to a room, tournament or replay, which names its server too."""
    room = room or place_in(url or "")
    url = url or place_in(room or "") or ""
    url, linked = read_link((server_in_link(url) or "") if place_in(url) else url)
    url = url or DEFAULT_URL
    server = socket_url(url)
    identities = Identities()
    news = None
    if linked:
        name = name and _checked(name)
        news = asyncio.run(adopt_player(server, name, linked.token, identities, proxy))
        name = identities.usual_name(server) or linked.name
        print(news)
    elif name is None:
        asyncio.run(_check_reachable(server, proxy))  # so that nobody is asked for a name in vain
        name = _choose_name(identities, server)
    name = _checked(name)
    presence = identities.presence(server, name)
    _try_lock(presence)
    connection = Connection(url, name, identities, password, proxy)
    connection.remark = news
    try:
        _play_asking_password(connection, room)
    finally:
        presence.release()


def _play_asking_password(connection: Connection, code: str | None) -> None:
    while True:
        try:
            return asyncio.run(_play(connection, code))
        except PasswordNeeded as refusal:
            if not sys.stdin.isatty():
                raise PlayhallError(f"{refusal}; give it with --password") from None
            print(sentence(refusal))
        try:
            connection.password = getpass.getpass("Password: ")
        except EOFError:
            connection.password = None
        if not connection.password:
            raise PlayhallError("no password was given")


async def _check_reachable(server: str, proxy: str | bool) -> None:
    socket = await open_socket(server, proxy)
    await socket.close()


def _try_lock(lock: BaseFileLock) -> bool:
    with contextlib.suppress(Timeout):
        lock.acquire(blocking=False)
    return lock.is_locked


def _choose_name(identities: Identities, server: str) -> str:
    usual = identities.usual_name(server)
    if usual is None:
        return _ask("What should the table call you?", _login_name())
    presence = identities.presence(server, usual)
    if _try_lock(presence):
        presence.release()
        return usual
    print(f"{usual} is already playing in another terminal.")
    return _ask(f"Name a second player, or press Enter to bring {usual} here.", usual)


def _login_name() -> str:
    try:
        return getpass.getuser()
    except (OSError, KeyError):
        return "Player"


def _ask(question: str, default: str) -> str:
    while sys.stdin.isatty():
        try:
            return _checked(input(f"{question} [{default}] ").strip() or default)
        except PlayhallError as error:
            print(f"Sorry, {error}.")
    return default


def _checked(name: str) -> str:
    try:
        return TypeAdapter[str](Name).validate_python(name)
    except ValidationError as error:
        raise PlayhallError(f"the name {explain(error)}") from None


async def _play(connection: Connection, code: str | None) -> None:
    async with connection:
        client = connection.client
        game_id = replay_in(code or "")
        replay = await connection.api.checked_replay(game_id) if game_id else None
        in_terminal = sys.stdin.isatty() and sys.stdout.isatty()
        joined = False
        if code and not replay and is_tournament(code):
            if in_terminal:  # or the others would be paired with nobody
                await _enter_tournament(connection, code)
        elif code and not replay:
            joined = await _go_to(connection, code)
        if not in_terminal:
            if joined:
                await client.leave()
            raise PlayhallError("`playhall play` needs a terminal for its input and output")
        app = PlayhallApp(connection)
        app.opening = ReplayViewer(*replay) if replay else None
        await app.run_async()
        if app.fault is not None:
            raise app.fault
        room = connection.client.room
        if app.club.tournament and app.club.tournament.competing and app.ended is None:
            print(
                "You are still in the tournament. Games that you miss are lost, so come back soon."
            )
        elif room is not None and app.ended is None:
            print(
                f"Your place in room {printable(room.code)} is kept for when you come back, "
                "unless the room stands empty for so long that it closes."
            )


async def _enter_tournament(connection: Connection, code: str) -> None:
    """An idle room that the player was left in would hide the tournament, so it is left."""
    await connection.join(code)
    room = connection.client.room
    if room is None or room.tournament == room_code(code):
        return
    if Roster(connection.client).in_game:
        connection.remark = "You are in the tournament. Its first round will take you from here."
    else:
        await connection.client.leave()


async def _go_to(connection: Connection, code: str) -> bool:
    """Enter the room, unless the player is there already. Says whether it was entered."""
    room = connection.client.room
    if room is not None and room.code == room_code(code):
        return False
    try:
        await connection.join(code)  # before leaving, so that a mistyped code costs nothing
    except Refused as refusal:
        if room is None or refusal.code != "not_allowed":
            raise
        if Roster(connection.client).in_game:
            raise PlayhallError(
                f"{connection.name} is in the middle of a game in room {printable(room.code)}. "
                "Run without --room to finish or leave it, or with --name to be someone else."
            ) from None
        await connection.client.leave()
        await connection.join(code)
    return True
