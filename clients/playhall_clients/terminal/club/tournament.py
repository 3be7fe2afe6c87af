"""A tournament as an entrant sees it before, between and after their games."""

from functools import partial

from rich.text import Text

from playhall_clients.terminal.club import standings
from playhall_clients.terminal.club.standings import STANDINGS_WIDTH
from playhall_clients.terminal.setup.bots import choose_bot
from playhall_clients.terminal.shell import Shell
from playhall_clients.terminal.ui.countdown import Countdown
from playhall_clients.terminal.ui.dialogs import PAGE_WIDTH, Item, Page
from playhall_clients.terminal.ui.text import GREY, KEY, beside, isolated, listed, plain, wrapped
from playhall_clients.terminal.view import Banner, Key, View, key
from playhall_protocol.club import Tournament, TournamentStanding

SPARE_ROWS = 12  # left for the frame, the title and a few lines of talk


class TournamentView(View):
    """A tournament's standings and tables. `shown` is false while the player is in the hall."""

    def __init__(self, shell: Shell, tournament: Tournament) -> None:
        super().__init__(shell)
        self.shown = True
        self.receive(tournament)

    def receive(self, tournament: Tournament) -> None:
        self.tournament = tournament
        self._next_round = Countdown(tournament.next_round_ms)

    @property
    def _me(self) -> str:
        return self.shell.client.welcome.player

    @property
    def own(self) -> TournamentStanding | None:
        return next((one for one in self.tournament.standings if one.player == self._me), None)

    @property
    def directing(self) -> bool:
        """Whether this player may keep order at the tables now."""
        return self.tournament.director == self._me and self.tournament.status == "playing"

    @property
    def competing(self) -> bool:
        """Whether the server may yet seat this player."""
        in_it = self.own is not None and self.own.status in ("in", "missing")
        return in_it and self.tournament.status != "finished"

    @property
    def _own_room(self) -> str | None:
        """The room in which this player has a game to play now."""
        rooms = (table.room for table in self.tournament.tables if self._me in table.players)
        return next(rooms, None) if self.competing else None

    def match_score(self, room: str) -> str:
        """Return how the match in a room stands, with this player first, if it has many games."""
        games = self.tournament.games
        for table in self.tournament.tables:
            if table.room == room and (games > 1 or table.game_ids):
                game = len(table.game_ids) + 1
                own = table.players.index(self._me) if self._me in table.players else 0
                score = "-".join(f"{one:g}" for one in table.points[own:] + table.points[:own])
                return f"{'play-off' if game > games else f'game {game} of {games}'}, {score}"
        return ""

    def banner(self) -> Banner:
        tournament, own = self.tournament, self.own
        if tournament.status == "finished":
            return self._final_banner()
        if tournament.status == "waiting":
            director = isolated(tournament.director_name)
            starter = "you" if tournament.director == self._me else director
            return Banner(f"{'You are in. ' * bool(own)}Waiting for {starter} to start it.")
        if self._own_room and self.shell.client.room is None:
            return Banner("Your game is going on without you. Press j to go back.", "alert")
        title = f"Round {tournament.round} of {tournament.rounds}"
        if (seconds := self._next_round.seconds) is not None and self.competing:
            if tournament.outage:
                return Banner(f"Most players are offline. The next round waits up to {seconds} s.")
            return Banner(f"{title} is over. The next round starts in {seconds} s.")
        return Banner(f"{title}. {self._progress()}")

    def _progress(self) -> str:
        tournament, own = self.tournament, self.own
        if own and not self.competing:
            endings = {"left": "You have withdrawn.", "disqualified": "You were removed."}
            return endings.get(own.status, "You are out.")
        playing = [table for table in tournament.tables if table.status == "playing"]
        if any(self._me in table.players for table in playing):
            return "Your table has more to play."
        bye = "You have a bye. " * (self._me in tournament.byes)
        if own and not bye and all(self._me not in table.players for table in tournament.tables):
            return "You play from the next round."
        numbers = listed(str(table.number) for table in playing)
        awaited = f"{len(playing)} tables" if len(playing) > 3 else f"table {numbers}"
        return f"{bye}Waiting for {awaited} to finish." if playing else bye

    def _final_banner(self) -> Banner:
        tournament = self.tournament
        if tournament.cancelled:
            return Banner("The tournament was cancelled.", "alert")
        if tournament.winner == self._me:
            return Banner("You win the tournament!", "won")
        first = [
            isolated(one.name) for one in tournament.standings if one.player in tournament.first
        ]
        outcome = "share first place" if len(first) > 1 else "wins the tournament"
        own, place = self.own, ""
        if own:
            removed = own.status == "disqualified"
            place = " You were removed." if removed else f" You came {_ordinal(own.rank)}."
        return Banner(f"{listed(first or ['Nobody'])} {outcome}.{place}")

    def draw(self, width: int) -> list[Text]:
        tournament, rows = self.tournament, max(3, self.shell.size.height - SPARE_ROWS)
        lines = [
            Text.assemble(
                plain(tournament.title, "bold"), ("  code ", GREY), plain(tournament.code, KEY)
            ),
            *wrapped(standings.format_line(tournament), width),
        ]
        if tournament.status == "waiting" or tournament.late_entry:
            link = self.shell.connection.link(f"tournament/{tournament.code}")
            lines.append(Text.assemble(("Others enter at ", GREY), plain(link)))
        left = standings.standing_lines(tournament, self._me, rows)
        right = standings.table_lines(tournament, self._me, width - STANDINGS_WIDTH)
        return [*lines, Text(), *beside(left, STANDINGS_WIDTH, right[: rows + 1])]

    def keys(self) -> list[Key]:
        client, tournament = self.shell.client, self.tournament
        keys = [key("i", "details", partial(show_details, self.shell, tournament))]
        if tournament.status == "waiting" and tournament.director == self._me:
            keys.append(key("s", "start", self._start))
        if tournament.director == self._me and (
            tournament.status == "waiting" or tournament.late_entry
        ):
            keys.append(key("b", "add a bot", self._add_bot))
        if self._own_room:
            if client.room is None:
                keys.append(key("j", "back to your game", partial(client.join, self._own_room)))
        elif any(table.room for table in tournament.tables):
            keys.append(key("o", "watch a table", self._watch))
        if self.competing:
            keys.append(key("x", "withdraw", self._withdraw))
        if client.room is None:
            keys.append(key("q", "the hall", self._hide, also="esc"))
        return keys

    def show(self) -> None:
        self.shown = True

    def _hide(self) -> None:
        self.shown = False
        if self.competing:
            self.shell.flash("you are still in the tournament, and will be seated for each game")

    async def _start(self) -> None:
        question = "Start the tournament? Nobody can enter afterwards."
        if self.tournament.late_entry or await self.shell.confirm(question, "Yes, start"):
            await self.shell.client.start_tournament(self.tournament.code)

    async def _add_bot(self) -> None:
        tournament = self.tournament
        kind = await choose_bot(self.shell, tournament.game, tournament.seats, tournament.rules)
        await self.shell.client.add_tournament_bot(tournament.code, kind)

    async def _watch(self) -> None:
        items = [
            Item(table.room, f"{table.number}  {standings.table_summary(table)}")
            for table in self.tournament.tables
            if table.room
        ]
        room = await self.shell.choose("Watch which table?", items)
        if not self._own_room:  # not if seated meanwhile
            if self.shell.client.room:
                await self.shell.client.leave()
            await self.shell.client.join(room, watch=True)

    async def _withdraw(self) -> None:
        cost = "You forfeit any game in hand, and cannot come back."
        if self.tournament.status == "waiting":
            cost = "You can enter again until it starts."
        if await self.shell.confirm(f"Withdraw from the tournament? {cost}", "Yes, withdraw"):
            await self.shell.client.leave_tournament(self.tournament.code)
            self.shell.flash("you have withdrawn")


def _ordinal(place: int) -> str:
    suffix = None if place % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(place % 10)
    return f"{place}{suffix or 'th'}"


def show_details(shell: Shell, tournament: Tournament) -> None:
    lines = standings.detail_lines(tournament, shell.client.welcome.player, PAGE_WIDTH)
    shell.push_screen(Page(tournament.title, lines))
