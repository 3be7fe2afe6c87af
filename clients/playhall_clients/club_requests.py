"""The methods of `Client` for queues, tournaments and a player's own account."""

from abc import ABC, abstractmethod

from playhall_protocol.club import Format, Tournament
from playhall_protocol.to_client import Records, Welcome


class ClubRequests(ABC):
    """Wherever a tournament's `code` is taken, its link works too."""

    welcome: Welcome
    tournament: Tournament | None  # the latest that was told of
    _records: Records

    @abstractmethod
    async def request(self, type: str, /, **fields: object) -> None: ...

    async def seek(self, game: str, seats: int) -> None:
        """Wait for a table. Once enough players wait, `room` and `state` come unasked."""
        await self.request("seek", game=game, seats=seats)

    async def unseek(self) -> None:
        """Stop waiting for a table."""
        await self.request("unseek")

    async def fill_seek(self) -> None:
        """After a while in a queue, start with whoever waits, and bots in the other seats."""
        await self.request("fill_seek")

    async def create_tournament(
        self, game: str, seats: int, format: Format, **settings: object
    ) -> Tournament:
        """Open a tournament as its director, who is not yet an entrant, and return it.

        `format` is `round_robin`, `swiss` or `knockout`. `settings` are `rules`, `clock`, `title`,
        `rounds` (of a Swiss) and `games` (for each pairing).
        """
        return await self._about(
            "create_tournament", game=game, seats=seats, format=format, **settings
        )

    async def join_tournament(self, code: str) -> Tournament:
        """Enter a tournament, and return it. Each game's `room` and `state` then come unasked."""
        return await self._about("join_tournament", code=code)

    async def leave_tournament(self, code: str) -> None:
        """Withdraw for good, and give up any game in hand."""
        await self.request("leave_tournament", code=code)

    async def start_tournament(self, code: str) -> None:
        """As the director, close the entries and seat the first round."""
        await self.request("start_tournament", code=code)

    async def cancel_tournament(self, code: str) -> None:
        """As the director, end a tournament with no winner."""
        await self.request("cancel_tournament", code=code)

    async def add_tournament_bot(self, code: str, kind: str) -> None:
        """As the director, enter a built-in bot before the start."""
        await self.request("add_tournament_bot", code=code, kind=kind)

    async def remove_entrant(self, code: str, player: str) -> None:
        """As the director, take out the player who has this id. They cannot enter again."""
        await self.request("remove_entrant", code=code, player=player)

    async def revoke(self) -> str:
        """Replace this player's token, and return the new one. Its other connections are closed."""
        await self.request("revoke")
        return self.welcome.token

    async def erase_me(self) -> None:
        """End this player for good: the token dies, and the name leaves every record and board."""
        await self.request("erase_me")

    async def download_games(self) -> list[str]:
        """This player's records, oldest first, each as a line of a .jsonl file."""
        lines: list[str] = []
        after = None
        while True:
            await self.request("download_games", after=after)
            lines += self._records.lines
            if (after := self._records.next) is None:
                return lines

    async def _about(self, type: str, /, **fields: object) -> Tournament:
        """Send a request that the server answers with `tournament`."""
        await self.request(type, **fields)
        assert self.tournament is not None
        return self.tournament
