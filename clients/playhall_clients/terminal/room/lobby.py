"""The lobby, which shows a room's code, seats and rules between games."""

from functools import partial

from rich.text import Text

from playhall_clients.terminal.room.host_menu import HostMenu
from playhall_clients.terminal.roster import Roster, absence_label, shortened
from playhall_clients.terminal.setup.bots import add_chosen_bot, fill_table, seat_note
from playhall_clients.terminal.setup.settings import Settings
from playhall_clients.terminal.shell import Shell
from playhall_clients.terminal.ui.text import (
    GOLD,
    GREY,
    HEADING,
    KEY,
    beside,
    counted,
    fit,
    isolated,
    labelled,
    plain,
    wrapped,
)
from playhall_clients.terminal.view import Banner, Key, View, key

SEATS_WIDTH = 37
SEATS_PER_COLUMN = 10  # more seats than this would leave no room for the talk


def house_rules(shell: Shell, width: int, *, brief: bool = False) -> list[Text]:
    room = shell.roster.room
    lines = [Text("House rules", HEADING)]
    for title, value in Settings(shell.games, room.game, room).summary(brief=brief):
        lines += wrapped(plain(f"{title}: ", GREY) + plain(value), width)
    for warning in room.warnings or ():
        lines += wrapped(plain(warning, GOLD), width)
    return lines


class Lobby(View):
    def banner(self) -> Banner:
        roster = self.shell.roster
        if roster.room.rematch is not None:
            if roster.free:
                return Banner("A player has left, so there is no rematch.")
            return Banner("Another game starts once everybody asks for it.")
        if roster.free:
            advice = ": share the code, or press f to fill with bots" if roster.hosting else ""
            return Banner(f"Waiting for {counted(roster.free, 'more player')}{advice}.")
        if roster.hosting:
            return Banner("Everyone is here. Press s to start.", "turn")
        return Banner(f"Everyone is here. Waiting for {roster.host_name} to start.")

    def draw(self, width: int) -> list[Text]:
        roster = self.shell.roster
        room = roster.room
        link = self.shell.connection.link(f"room/{room.code}")
        listing = "   listed publicly" * room.public + "   locked" * room.locked
        ways = [plain(link), Text("Open it in a browser, or run playhall play 'LINK'.", GREY)]
        return [
            Text.assemble(("Room code  ", GREY), plain(room.code, KEY), (listing, GREY)),
            *labelled({"To join": ways}, 11, width, GREY),
            *(row for line in roster.tally() for row in wrapped(line, width)),
            Text(),
            *self._seats_and_rules(roster, width),
        ]

    def _seats_and_rules(self, roster: Roster, width: int) -> list[Text]:
        seats = self._seats(roster)
        if len(roster.room.seats) <= SEATS_PER_COLUMN:
            rules = house_rules(self.shell, width - SEATS_WIDTH, brief=True)
            return beside(seats, SEATS_WIDTH, rules)
        half = (len(seats) + 1) // 2
        rules = house_rules(self.shell, width, brief=True)[1:]
        return beside(seats[:half], SEATS_WIDTH, seats[half:]) + rules

    def keys(self) -> list[Key]:
        client, roster = self.shell.client, self.shell.roster
        keys = []
        if roster.hosting and roster.free:
            keys.append(key("f", "fill with bots", partial(fill_table, client)))
            keys.append(key("b", "add a bot", partial(add_chosen_bot, self.shell)))
        if roster.hosting:
            keys.append(key("s", "start", self._start))
            keys.append(key("e", "edit rules", HostMenu(self.shell).configure))
        join = partial(client.join, roster.room.code)
        if roster.room.seat is not None:
            keys.append(key("w", "just watch", partial(join, watch=True)))
        elif roster.free or roster.bot_gives_way:
            keys.append(key("j", "take a seat", join))
        return keys

    async def _start(self) -> None:
        client, roster = self.shell.client, self.shell.roster
        room, offer = roster.room, self.shell.offer(roster.room.game)
        # A clock protects other people. One that the host chose for a game alone is left on.
        if roster.alone and not roster.free and offer and room.clock == offer.clock is not None:
            await client.request("configure", clock=None)
        await client.start()

    def _seats(self, roster: Roster) -> list[Text]:
        lines = [Text("Seats", HEADING)]
        for number, who in enumerate(roster.room.seats, 1):
            line = Text.assemble((f"{number:>2} ", GREY))
            if who is None:
                line.append("empty", f"italic {GREY}")
            else:
                tags = {"you": who.player == roster.me, "host": who.player == roster.room.host}
                note = seat_note(who, self.shell.client.bots, roster.room.game)
                tags |= {note: who.bot, "muted": who.muted}
                words = "".join(f"{tag} " for tag, on in tags.items() if on)
                name = plain(shortened(who.name, [one.name for one in roster.members], 16))
                line += Text.assemble(fit(name, 16), " ", plain(words, GREY), absence_label(who))
            lines.append(line)
        if watchers := ", ".join(isolated(who.name) for who in roster.room.spectators):
            lines += wrapped(Text(f"Watching: {watchers}", GREY), SEATS_WIDTH - 2)[:3]
        return lines
