"""The first screen, and the one that follows a connection's end."""

from functools import partial

from rich.text import Text

from playhall_clients.terminal.boards.cards import shape_icon
from playhall_clients.terminal.bots import fill_table, strongest
from playhall_clients.terminal.carrying import show_link
from playhall_clients.terminal.dialogs import Item, Page, Question
from playhall_clients.terminal.form import SettingsForm
from playhall_clients.terminal.ink import GREY, HEADING, KEY, fit, sentence, wrapped
from playhall_clients.terminal.leaderboard import show_leaderboard
from playhall_clients.terminal.past_games import show_past_games
from playhall_clients.terminal.settings import Settings
from playhall_clients.terminal.shell import Shell
from playhall_clients.terminal.view import Action, Banner, Key, View, key
from playhall_clients.terminal.words import HOW_TO_PLAY, PITCHES
from playhall_protocol.errors import PlayhallError
from playhall_protocol.games import GAMES
from playhall_protocol.games.whot import SHAPES
from playhall_protocol.to_client import RoomSummary


class Home(View):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._cursor = 0
        now = [
            (key(str(number), spec.title, partial(self._play_now, game)), PITCHES[game])
            for number, (game, spec) in enumerate(GAMES.items(), 1)
        ]
        friends = [
            (key("c", "Create a room", self._create), "with your own house rules"),
            (key("j", "Join a room", self._join), "by its code"),
            (key("w", "Watch a room", partial(self._join, watch=True)), "by its code"),
            (key("b", "Browse", self._browse), "the public rooms on this server"),
        ]
        own = [
            (key("l", "Leaderboards", partial(show_leaderboard, shell)), "people and bots"),
            (key("m", "My games", partial(show_past_games, shell)), "their links and records"),
            (key("d", "Another device", partial(show_link, shell)), "be the same player there"),
        ]
        self._sections = {"Play now against bots": now, "Play with friends": friends, "You": own}
        self._entries = [entry for entry, _ in now + friends + own]

    def banner(self) -> Banner:
        return Banner(f"Welcome, {self.shell.connection.name}.")

    def draw(self, width: int) -> list[Text]:
        icons = Text(" ").join(map(shape_icon, SHAPES))
        lines = [Text(), Text.assemble("  ", ("P L A Y H A L L", "bold"), "   ", icons)]
        for heading, entries in self._sections.items():
            lines += [Text(), Text(f"  {heading}", HEADING)]
            for entry, note in entries:
                here = entry is self._entries[self._cursor]
                label = fit(Text(entry.label, "bold" if here else ""), 22)
                pointer = f"  {'▸' if here else ' '} {entry.shown}  "
                lines.append(Text.assemble((pointer, KEY), label, (note, GREY)))
        return lines

    def keys(self) -> list[Key]:
        moves = {"up": partial(self._point, -1), "down": partial(self._point, 1)}
        chosen = self._entries[self._cursor]
        return [
            Key("↑↓", "choose", moves),
            key("enter", "go", chosen.actions[chosen.shown]),
            key("?", "how to play", self._teach),
            key("q", "quit", self.shell.exit),
            *(Key("", "", entry.actions) for entry in self._entries),
        ]

    def _point(self, by: int) -> None:
        self._cursor = (self._cursor + by) % len(self._entries)

    async def _play_now(self, game: str) -> None:
        client, settings = self.shell.client, Settings(game)
        seats = settings.values["seats"]
        strongest(client, game, seats, settings.rules)  # refuse before a room is made
        await client.create(game, seats, clock=None)
        await fill_table(client)
        await client.start()

    def _create(self) -> None:
        settings = Settings("whot")

        async def submit() -> None:
            watch = settings.values["watch"]
            await self.shell.client.request("create", watch=watch, **settings.fields())

        self.shell.push_screen(SettingsForm(settings, submit, new=True))

    async def _join(self, *, watch: bool = False) -> None:
        code = await self.shell.push_screen_wait(Question("What is the room's code?"))
        if code is not None:
            await self._enter(code, watch=watch)

    async def _browse(self) -> None:
        rooms = await self.shell.client.list_rooms()
        known = sorted((room for room in rooms if room.game in GAMES), key=lambda r: not r.free)
        if not known:
            raise PlayhallError("there are no public rooms just now. Press c to create one")
        room = await self.shell.choose("Public rooms", [Item(r, _listing(r)) for r in known])
        if room is not None:
            await self._enter(room.code, watch=not room.free)

    async def _enter(self, code: str, *, watch: bool) -> None:
        if watch:
            await self.shell.client.join(code, watch=True)
        else:
            await self.shell.connection.join(code)

    async def _teach(self) -> None:
        game = await self.shell.choose("How to play", [Item(g, GAMES[g].title) for g in GAMES])
        if game is not None:
            self.shell.push_screen(Page(GAMES[game].title, [*map(Text, HOW_TO_PLAY[game])]))


def _listing(room: RoomSummary) -> str:
    taken = f"{room.seats - room.free} of {room.seats} seats"
    offer = "join" if room.free else "watch"
    return f"{room.code:8}{GAMES[room.game].title:21}{taken:16}{room.status:10}{offer}"


class Ended(View):
    """The server sent this terminal away. Coming back unasked would fight whoever displaced it."""

    def __init__(self, shell: Shell, reason: PlayhallError, reconnect: Action) -> None:
        super().__init__(shell)
        self._reason, self._reconnect = reason, reconnect
        self.busy = False

    def banner(self) -> Banner:
        return Banner("Disconnected", "alert")

    def draw(self, width: int) -> list[Text]:
        advice = "To be two people on one machine, give each terminal its own --name."
        reason = Text(sentence(self._reason), "bold")
        return [Text(), *wrapped(reason, width), Text(), *wrapped(Text(advice, GREY), width)]

    def keys(self) -> list[Key]:
        return [key("enter", "connect again", self._reconnect), key("q", "quit", self.shell.exit)]
