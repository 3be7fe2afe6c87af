"""The player's finished games: their replays, links and records."""

from datetime import datetime
from pathlib import Path
from urllib.parse import quote

from rich.text import Text

from playhall_clients.terminal.player.replay import show_replay
from playhall_clients.terminal.roster import fill_names, seat_names
from playhall_clients.terminal.shell import Shell
from playhall_clients.terminal.ui.dialogs import Item, LinkDialog
from playhall_clients.terminal.ui.text import isolated, listed
from playhall_protocol.errors import PlayhallError
from playhall_protocol.finished_games import PastGame

OLDER = "older"


async def show_past_games(shell: Shell) -> None:
    before = None
    while True:
        await shell.wait_until_connected()
        page = await shell.client.list_games(before)
        items: list[Item[PastGame | str]] = [
            Item(game, _summary(shell, game), shell.connection.game_link(game.id))
            for game in page.games
        ]
        if page.more:
            items.append(Item(OLDER, "Older games…"))
        if not items:
            raise PlayhallError("you have not finished a game on this server yet")
        chosen = await shell.choose("My games", items)
        if not isinstance(chosen, PastGame):
            before = page.games[-1].id
        elif (pressed := await shell.push_screen_wait(_details(shell, chosen))) == "w":
            await show_replay(shell, chosen.id)
        elif pressed == "s":
            return await _save(shell, chosen)


def _summary(shell: Shell, game: PastGame) -> str:
    own = game.outcome.seats[game.seat]
    outcome = own.verdict + " by forfeit" * own.by_forfeit
    if game.rating_change:
        outcome += f", rating {game.rating_change:+}"
    ended = datetime.fromisoformat(game.ended).astimezone()
    title = shell.game_title(game.game)
    return f"{ended:%Y-%m-%d %H:%M}  {title:21}{len(game.names):>2} seats  {outcome}"


def _details(shell: Shell, game: PastGame) -> LinkDialog:
    others = listed(isolated(name) for seat, name in enumerate(game.names) if seat != game.seat)
    names, notes = seat_names(game.names), game.words.details if game.words else []
    lines = [Text(f"With {others}."), *(Text(fill_names(note, names)) for note in notes)]
    lines.append(Text("Anyone with this link can replay the game:"))
    link = shell.connection.game_link(game.id)
    return LinkDialog(
        _summary(shell, game), lines, link, {"w": "watch the replay", "s": "save the record"}
    )


async def _save(shell: Shell, game: PastGame) -> None:
    record = await shell.connection.api.record(game.id)
    path = Path(quote(f"{game.game}-{game.id[:12]}.jsonl", safe=""))  # the server chose these
    save_without_overwriting(path, record)
    shell.flash(f"saved. Go through it with `playhall review {path}`")


def save_without_overwriting(path: Path, content: bytes) -> None:
    """Write a file, but never over a different one."""
    try:
        if not path.exists():
            path.write_bytes(content)
        elif path.read_bytes() != content:
            raise PlayhallError(f"not saved: a different {path} is already in this folder")
    except OSError as error:
        raise PlayhallError(f"cannot save {path}: {error.strerror}") from None
