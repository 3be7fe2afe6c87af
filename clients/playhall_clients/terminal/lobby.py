"""A room between games: its code, its seats and its rules."""

from functools import partial

from rich.text import Text

from playhall_clients.terminal.bots import add_chosen_bot, fill_table
from playhall_clients.terminal.host import HostMenu
from playhall_clients.terminal.roster import Roster, absence
from playhall_clients.terminal.settings import Settings
from playhall_clients.terminal.shell import Shell
from playhall_clients.terminal.text import (
    GOLD,
    GREY,
    HEADING,
    KEY,
    beside,
    counted,
    fit,
    labelled,
    plain,
    wrapped,
)
from playhall_clients.terminal.view import Banner, Key, View, key

SEATS_WIDTH = 37


def house_rules(shell: Shell, width: int, *, brief: bool = False) -> list[Text]:
    room = Roster(shell.client).room
    lines = [Text("House rules", HEADING)]
    for title, value in Settings(shell.games, room.game, room).summary(brief=brief):
        lines += wrapped(plain(f"{title}: ", GREY) + plain(value), width)
    for remark in room.warnings or ():
        lines += wrapped(plain(remark, GOLD), width)
    return lines


class Lobby(View):
    def banner(self) -> Banner:
        roster = Roster(self.shell.client)
        if roster.free:
            advice = ": share the code, or press f to fill with bots" if roster.hosting else ""
            return Banner(f"Waiting for {counted(roster.free, 'more player')}{advice}.")
        if roster.hosting:
            return Banner("Everyone is here. Press s to start.", "turn")
        return Banner(f"Everyone is here. Waiting for {roster.host_name} to start.")

    def draw(self, width: int) -> list[Text]:
        roster = Roster(self.shell.client)
        room = roster.room
        command = f"playhall play {self.shell.connection.share_address} --room {room.code}"
        listing = "   listed publicly" if room.public else ""
        return [
            Text.assemble(("Room code  ", GREY), plain(room.code, KEY), (listing, GREY)),
            *labelled({"To join": [plain(command)]}, 11, width, GREY),
            Text(),
            *beside(
                self._seats(roster),
                SEATS_WIDTH,
                house_rules(self.shell, width - SEATS_WIDTH, brief=True),
            ),
        ]

    def keys(self) -> list[Key]:
        client = self.shell.client
        roster = Roster(client)
        keys = []
        if roster.hosting and roster.free:
            keys.append(key("f", "fill with bots", partial(fill_table, client)))
            keys.append(key("b", "add a bot", partial(add_chosen_bot, self.shell)))
        if roster.hosting:
            keys.append(key("s", "start", client.start))
            keys.append(key("e", "edit rules", HostMenu(self.shell).configure))
        join = partial(client.join, roster.room.code)
        if roster.room.seat is not None:
            keys.append(key("w", "just watch", partial(join, watch=True)))
        elif roster.free:
            keys.append(key("j", "take a seat", join))
        return keys

    def _seats(self, roster: Roster) -> list[Text]:
        lines = [Text("Seats", HEADING)]
        for number, who in enumerate(roster.room.seats, 1):
            line = Text.assemble((f"{number:>2} ", GREY))
            if who is None:
                line.append("empty", f"italic {GREY}")
            else:
                tags = {"you": who.player == roster.me, "host": who.player == roster.room.host}
                words = "".join(f"{tag} " for tag, on in (tags | {"bot": who.bot}).items() if on)
                line += Text.assemble(fit(plain(who.name), 16), " ", (words, GREY), absence(who))
            lines.append(line)
        if watchers := ", ".join(who.name for who in roster.room.spectators):
            lines += wrapped(plain(f"Watching: {watchers}", GREY), SEATS_WIDTH - 2)[:3]
        return lines
