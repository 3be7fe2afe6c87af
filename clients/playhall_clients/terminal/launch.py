"""Choose a player, connect and join before the screen opens, so that errors print plainly."""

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
from playhall_clients.terminal.net.links import deep_link, is_tournament, replay_id_in
from playhall_clients.terminal.player.device_link import import_player, read_link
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
    """Run the client. `url` or `room` may be a link to a room, a tournament or a replay."""
    room = room or deep_link(url or "")
    url = url or deep_link(room or "") or ""
    url, token = read_link((server_in_link(url) or "") if deep_link(url) else url)
    url = url or DEFAULT_URL
    server = socket_url(url)
    identities = Identities()
    notice = None
    if token:
        name = name and _valid_name(name)
        name, notice = asyncio.run(import_player(server, name, token, identities, proxy))
        print(notice)
    elif name is None:
        asyncio.run(_check_reachable(server, proxy))  # so that nobody is asked for a name in vain
        name = _choose_name(identities, server)
    name = _valid_name(name)
    lock = identities.terminal_lock(server, name)
    _try_lock(lock)
    connection = Connection(url, name, identities, password, proxy)
    connection.pending_notice = notice
    try:
        _play_asking_password(connection, room)
    finally:
        lock.release()


def _play_asking_password(connection: Connection, code: str | None) -> None:
    while True:
        try:
            return asyncio.run(_play(connection, code))
        except PasswordNeeded as refusal:
            if not sys.stdin.isatty():
                raise PlayhallError(f"{refusal}; give it with --password") from None
            print(sentence(refusal))
        try:
            connection.password = input("Password: ")  # shown, so that a slip can be seen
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
    default = identities.default_name(server)
    if default is None:
        return _ask("What should the table call you?", _login_name())
    lock = identities.terminal_lock(server, default)
    if _try_lock(lock):
        lock.release()
        return default
    print(f"{default} is already playing in another terminal.")
    return _ask(f"Name a second player, or press Enter to bring {default} here.", default)


def _login_name() -> str:
    try:
        return getpass.getuser()
    except (OSError, KeyError):
        return "Player"


def _ask(question: str, default: str) -> str:
    while sys.stdin.isatty():
        try:
            return _valid_name(input(f"{question} [{default}] ").strip() or default)
        except PlayhallError as error:
            print(f"Sorry, {error}.")
    return default


def _valid_name(name: str) -> str:
    try:
        return TypeAdapter[str](Name).validate_python(name)
    except ValidationError as error:
        raise PlayhallError(f"the name {explain(error)}") from None


async def _play(connection: Connection, code: str | None) -> None:
    async with connection:
        client = connection.client
        game_id = replay_id_in(code or "")
        replay = await connection.api.checked_replay(game_id) if game_id else None
        in_terminal = sys.stdin.isatty() and sys.stdout.isatty()
        joined = False
        if code and not replay and is_tournament(code):
            if in_terminal:  # otherwise the player could not show up for the games
                await _enter_tournament(connection, code)
        elif code and not replay:
            joined = await _go_to(connection, code)
        if not in_terminal:
            if joined:
                await client.leave()
            raise PlayhallError("`playhall play` needs a terminal for its input and output")
        app = PlayhallApp(connection)
        app.first_replay = ReplayViewer(*replay) if replay else None
        await app.run_async()
        if app.fault is not None:
            raise app.fault
        room = connection.client.room
        if app.club.tournament and app.club.tournament.competing and app.disconnected is None:
            print(
                "You are still in the tournament. Games that you miss are lost, so come back soon."
            )
        elif room is not None and app.disconnected is None:
            print(
                f"Your place in room {printable(room.code)} is kept for when you come back, "
                "unless the room stands empty for so long that it closes."
            )


async def _enter_tournament(connection: Connection, code: str) -> None:
    """Enter a tournament, and leave any idle room, which would hide it."""
    await connection.join(code)
    room = connection.client.room
    if room is None or room.tournament == room_code(code):
        return
    if Roster(connection.client).in_game:
        connection.pending_notice = (
            "You are in the tournament. Its first round will take you from here."
        )
    else:
        await connection.client.leave()


async def _go_to(connection: Connection, code: str) -> bool:
    """Join the room unless the player is there already, and return whether it was joined."""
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
