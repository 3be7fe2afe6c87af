"""The home screen, and the screen that is shown when the server ends the connection."""

from functools import partial

from rich.text import Text

from playhall_clients.base_client import Displaced
from playhall_clients.terminal.club.club import ClubState
from playhall_clients.terminal.club.queue import find_opponents
from playhall_clients.terminal.club.tournament import show_details
from playhall_clients.terminal.net.links import is_tournament, replay_id_in
from playhall_clients.terminal.player.account import show_account_menu
from playhall_clients.terminal.player.device_link import read_link
from playhall_clients.terminal.player.leaderboard import show_leaderboard
from playhall_clients.terminal.player.past_games import show_past_games
from playhall_clients.terminal.player.replay import show_replay
from playhall_clients.terminal.setup.bots import fill_table
from playhall_clients.terminal.setup.form import SettingsForm
from playhall_clients.terminal.setup.settings import Settings
from playhall_clients.terminal.shell import Shell
from playhall_clients.terminal.ui.dialogs import Item, Page, Question
from playhall_clients.terminal.ui.text import (
    GREY,
    HEADING,
    KEY,
    fit,
    isolated,
    paragraphs,
    plain,
    sentence,
    wrapped,
)
from playhall_clients.terminal.view import Action, Banner, Key, View, arrows, key
from playhall_protocol.base import room_code
from playhall_protocol.errors import PlayhallError
from playhall_protocol.to_client import RoomSummary

LISTED_GAMES = 6  # what 24 lines have room for
MAX_LINK_LENGTH = 512
DISPLACED_ADVICE = (
    "The same player is now on another device, browser or terminal, with your seat and games. "
    "Enter brings them back here. To be two people on one machine, give each terminal its own "
    "--name."
)


class Home(View):
    def __init__(self, shell: Shell, club: ClubState) -> None:
        super().__init__(shell)
        self._club = club
        self._cursor = 0

    @property
    def _sections(self) -> dict[str, list[tuple[Key, str]]]:
        """The menu's entries by heading, each with a note."""
        shell = self.shell
        now = [
            (key(str(number), offer.title, partial(self._play_now, offer.game)), offer.about)
            for number, offer in enumerate(shell.games, 1)
        ]
        if len(now) > LISTED_GAMES:
            more = key(str(LISTED_GAMES), "More games", self._play_another)
            now[LISTED_GAMES - 1 :] = [(more, f"all {len(now)} that this server has")]
        friends = [
            (key("c", "Create a room", self._create), "with your own house rules"),
            (key("j", "Join", self._join), "a room or a tournament, by its code or its link"),
            (key("w", "Watch", partial(self._join, watch=True)), "a room, standings or a replay"),
            (key("b", "Browse", self._browse), "the public rooms on this server"),
            (key("f", "Find opponents", partial(find_opponents, shell)), "wait for others to come"),
        ]
        if followed := self._club.tournament:
            friends.append((key("t", "Your tournament", followed.show), followed.tournament.title))
        own = [
            (key("l", "Leaderboards", partial(show_leaderboard, shell)), "people and bots"),
            (key("m", "My games", partial(show_past_games, shell)), "their links and records"),
            (
                key("d", "Your account", partial(show_account_menu, shell)),
                "another device, download, erase",
            ),
        ]
        return {"Play now against bots": now, "Play with people": friends, "You": own}

    @property
    def _entries(self) -> list[Key]:
        return [entry for entries in self._sections.values() for entry, _ in entries]

    @property
    def _chosen(self) -> Key:
        entries = self._entries
        return entries[self._cursor % len(entries)]

    def banner(self) -> Banner:
        place = self.shell.client.welcome.server_name
        to = f" to {isolated(place)}" if place else ""
        return Banner(f"Welcome{to}, {isolated(self.shell.connection.name)}.")

    def draw(self, width: int) -> list[Text]:
        chosen, lines = self._chosen, []
        for heading, entries in self._sections.items():
            lines += [Text(), Text(f"  {heading}", HEADING)]
            for entry, note in entries:
                here = entry.shown == chosen.shown
                label = fit(plain(entry.label, "bold" if here else ""), 22)
                pointer = f"  {'▸' if here else ' '} {entry.shown}  "
                lines.append(fit(Text.assemble((pointer, KEY), label, plain(note, GREY)), width))
        return lines

    def keys(self) -> list[Key]:
        chosen = self._chosen
        return [
            Key("↑↓", "choose", arrows(self._point, up=-1, down=1)),
            key("enter", "go", chosen.actions[chosen.shown]),
            key("u", "change your name", self.shell.rename),
            key("?", "how to play", self._show_help),
            key("q", "quit", self.shell.exit),
            *(Key("", "", entry.actions) for entry in self._entries),
        ]

    def _point(self, by: int) -> None:
        self._cursor += by

    async def _play_now(self, game: str) -> None:
        client, settings = self.shell.client, Settings(self.shell.games, game)
        settings.values["clock"] = None
        await client.create(**settings.fields())
        await fill_table(client)
        await client.start()

    async def _play_another(self) -> None:
        offer = await self.shell.choose_game("Play now against bots")
        await self._play_now(offer.game)

    def _create(self) -> None:
        shell = self.shell
        settings = Settings(shell.games, shell.games[0].game)
        shell.push_screen(SettingsForm(settings, lambda: shell.client.create(**settings.fields())))

    async def _join(self, *, watch: bool = False) -> None:
        question = Question("A room's or a tournament's code, or a link:", MAX_LINK_LENGTH)
        code = await self.shell.ask(question)
        if read_link(code)[1]:
            raise PlayhallError("that link carries a player: quit, and run playhall play 'LINK'")
        if game_id := replay_id_in(code):
            await show_replay(self.shell, game_id)
        else:
            await self._enter(code, watch=watch)

    async def _browse(self) -> None:
        await self.shell.wait_until_connected()
        rooms = sorted(await self.shell.client.list_rooms(), key=lambda room: not room.free)
        if not rooms:
            raise PlayhallError("there are no public rooms just now. Press c to create one")
        items = [Item(room, _listing(room, self.shell.game_title(room.game))) for room in rooms]
        room = await self.shell.choose("Public rooms", items)
        await self._enter(room.code, watch=not room.free)

    async def _enter(self, code: str, *, watch: bool) -> None:
        if not watch:
            await self.shell.connection.join(code)
        elif is_tournament(code):
            show_details(self.shell, await self.shell.connection.api.tournament(room_code(code)))
        else:
            await self.shell.client.join(code, watch=True)

    async def _show_help(self) -> None:
        offer = await self.shell.choose_game("How to play")
        self.shell.push_screen(Page(offer.title, paragraphs(offer.help)))


def _listing(room: RoomSummary, title: str) -> str:
    taken = f"{room.seats - room.free} of {room.seats} seats"
    offer = "join" if room.free else "watch"
    return f"{room.code:8}{title:21}{taken:16}{room.status:10}{offer}"


class DisconnectedView(View):
    """Reconnects only on request, or it would fight with the device that displaced it."""

    def __init__(self, shell: Shell, reason: PlayhallError, reconnect: Action) -> None:
        super().__init__(shell)
        self._reason, self._reconnect = reason, reconnect
        self.busy = False

    def banner(self) -> Banner:
        return Banner("Disconnected", "alert")

    def draw(self, width: int) -> list[Text]:
        displaced = isinstance(self._reason, Displaced)
        advice = DISPLACED_ADVICE if displaced else "Press enter to go back to the hall."
        reason = Text(sentence(self._reason), "bold")
        return [Text(), *wrapped(reason, width), Text(), *wrapped(Text(advice, GREY), width)]

    def keys(self) -> list[Key]:
        return [key("enter", "connect again", self._reconnect), key("q", "quit", self.shell.exit)]
