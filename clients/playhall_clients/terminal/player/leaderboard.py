"""A game's ratings, for people and bots together."""

from rich.text import Text

from playhall_clients.terminal.shell import Shell
from playhall_clients.terminal.ui.dialogs import Page
from playhall_clients.terminal.ui.text import BLUE, GREY, KEY, counted, fit, plain
from playhall_protocol.finished_games import Standing

SHOWN = 100
PAGE_SIZE = 500
MAX_ROWS_SEARCHED = 10 * PAGE_SIZE  # for the player's own row
NAME_WIDTH = 40


async def show_leaderboard(shell: Shell) -> None:
    offer = await shell.choose_game("Leaderboards")
    me = shell.client.welcome.player
    standings: list[Standing] = []
    while len(standings) < MAX_ROWS_SEARCHED:
        more = await shell.connection.api.leaderboard(offer.game, len(standings))
        standings += more
        if len(more) < PAGE_SIZE or any(standing.player == me for standing in more):
            break
    shell.push_screen(Page(f"{offer.title}: leaderboard", leaderboard_lines(standings, me)))


def leaderboard_lines(standings: list[Standing], me: str) -> list[Text]:
    if not standings:
        return [Text("Nobody has finished this game here yet.", GREY)]
    own = next((at for at, standing in enumerate(standings) if standing.player == me), None)
    if own is not None:
        rating, games = standings[own].rating, counted(standings[own].games, "game")
        summary = f"You are number {own + 1}, rated {rating:.0f} after {games}."
    elif len(standings) >= MAX_ROWS_SEARCHED:
        summary = f"You are not in the top {MAX_ROWS_SEARCHED}."
    else:
        summary = "Finish a game to be listed."
    heading = Text(f"{'':8}{'Player':{NAME_WIDTH + 6}}{'Rating':>7}{'Games':>8}", GREY)
    rows = [
        _row(at + 1, standing, at == own)
        for at, standing in enumerate(standings)
        if at < SHOWN or at == own
    ]
    legend = Text("A ? marks a provisional rating, which rests on few games.", GREY)
    return [Text(summary), legend, heading, *rows]


def _row(place: int, standing: Standing, own: bool) -> Text:
    # The labels have a column of their own, so that no name can pass for one.
    label = "you" if own else "bot" if standing.bot else ""
    return Text.assemble(
        f"{'▸' if own else ' '}{place:>5}  ",
        fit(plain(standing.name), NAME_WIDTH),
        (f"  {label:4}", "" if own else BLUE),
        f"{standing.rating:>7.0f}{'?' if standing.provisional else ' '}{standing.games:>7}",
        style=KEY if own else "",
    )
