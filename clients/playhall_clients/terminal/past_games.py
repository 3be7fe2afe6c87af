"""The player's finished games: their links, and saving their records."""

from datetime import datetime
from pathlib import Path
from urllib.parse import quote

from rich.text import Text

from playhall_clients.terminal import api
from playhall_clients.terminal.dialogs import Item, Link
from playhall_clients.terminal.ink import listed, plain
from playhall_clients.terminal.shell import Shell
from playhall_protocol.afterwards import PastGame
from playhall_protocol.errors import PlayhallError
from playhall_protocol.games import GAMES

OLDER = "older"


async def show_past_games(shell: Shell) -> None:
    before = None
    while True:
        page = await shell.client.list_games(before)
        items: list[Item[PastGame | str]] = [
            Item(game, _summary(game), shell.connection.game_link(game.id))
            for game in page.games
            if game.game in GAMES
        ]
        if page.more:
            items.append(Item(OLDER, "Older games…"))
        if not items:
            raise PlayhallError("you have not finished a game on this server yet")
        chosen = await shell.choose("My games", items)
        if chosen is None:
            return None
        if not isinstance(chosen, PastGame):
            before = page.games[-1].id
        elif await shell.push_screen_wait(_details(shell, chosen)):
            return await _save(shell, chosen)


def _summary(game: PastGame) -> str:
    if game.result is None:
        outcome = "abandoned"
    elif len(game.result.winners) == len(game.names):
        outcome = "tied"
    else:
        outcome = "won" if game.seat in game.result.winners else "lost"
    ended = datetime.fromisoformat(game.ended).astimezone()
    return (
        f"{ended:%Y-%m-%d %H:%M}  {GAMES[game.game].title:21}{len(game.names):>2} seats  {outcome}"
    )


def _details(shell: Shell, game: PastGame) -> Link:
    others = listed(name for seat, name in enumerate(game.names) if seat != game.seat)
    lines = [plain(f"With {others}."), Text("Anyone with this link can replay the game:")]
    link = shell.connection.game_link(game.id)
    return Link(_summary(game), lines, link, action="save the record")


async def _save(shell: Shell, game: PastGame) -> None:
    game_id = quote(game.id, safe="")  # it comes from the server, and becomes a file's name
    record = await api.fetch(f"{shell.connection.page}/api/games/{game_id}")
    path = Path(f"{game.game}-{game_id[:12]}.jsonl")
    try:
        if not path.exists():
            path.write_bytes(record)
        elif path.read_bytes() != record:
            raise PlayhallError(f"not saved: a different {path} is already in this folder")
    except OSError as error:
        raise PlayhallError(f"cannot save {path}: {error.strerror}") from None
    shell.flash(f"saved. Go through it with `playhall review {path}`")
