"""The host's menu. It offers only what can be done just now."""

import inspect
import random
from collections.abc import Sequence
from functools import partial

from playhall_clients.terminal.dialogs import Item
from playhall_clients.terminal.form import SettingsForm
from playhall_clients.terminal.roster import Roster
from playhall_clients.terminal.settings import Settings
from playhall_clients.terminal.shell import Shell
from playhall_clients.terminal.view import Action
from playhall_protocol.to_client import Spectator


class HostMenu:
    def __init__(self, shell: Shell) -> None:
        self.shell = shell
        self.request = shell.client.request
        self.roster = roster = Roster(shell.client)
        self.room = roster.room
        self.others = [member for member in roster.members if member.player != roster.me]
        self.people = [member for member in self.others if not member.bot]
        self.absent = [at for at, who in enumerate(self.room.seats) if who and not who.connected]
        self.unattended = [
            at
            for at, who in enumerate(self.room.seats)
            if who and not who.stand_in and at in self.absent
        ]

    async def open(self) -> None:
        running, paused = self.roster.running, self.room.status == "paused"
        pause = partial(self.request, "pause", on=not paused)
        controls: list[tuple[object, str, Action]] = [
            (running, "Resume the game" if paused else "Pause the game", pause),
            (running and self.unattended, "Let a bot stand in for someone away", self._stand_in),
            (
                running and self.absent and self.room.spectators,
                "Give an away seat to a spectator",
                self._reassign,
            ),
            (not running, "Change the game or its rules", self.configure),
            (not running, "Swap two seats", self._swap),
            (not running, "Shuffle the seats", self._shuffle),
            (self.others, "Remove someone", self._kick),
            (self.people, "Make someone else the host", self._make_host),
            (running, "Abandon the game", self._abort),
        ]
        items = [Item(action, label) for possible, label, action in controls if possible]
        action = await self.shell.choose("Host controls", items)
        if action is not None and inspect.isawaitable(task := action()):
            await task

    def configure(self) -> None:
        settings = Settings(self.shell.games, self.room.game, self.room)
        form = SettingsForm(settings, lambda: self.request("configure", **settings.fields()))
        self.shell.push_screen(form)

    async def _swap(self) -> None:
        order = list(range(len(self.room.seats)))
        first = await self._seat("Move which seat?", order)
        if first is None:
            return
        second = await self._seat("Swap it with which?", [at for at in order if at != first])
        if second is not None:
            order[first], order[second] = second, first
            await self.request("arrange", order=order)

    async def _shuffle(self) -> None:
        seats = len(self.room.seats)
        await self.request("arrange", order=random.sample(range(seats), seats))

    async def _kick(self) -> None:
        if player := await self._player("Remove whom from the room?", self.others):
            await self.request("kick", player=player)

    async def _make_host(self) -> None:
        if player := await self._player("Who becomes the host?", self.people):
            await self.request("make_host", player=player)

    async def _abort(self) -> None:
        if await self.shell.confirm("End this game with no result?", "Yes, abandon it"):
            await self.request("abort")

    async def _stand_in(self) -> None:
        seat = await self._seat("A bot plays until they are back. For whom?", self.unattended)
        if seat is not None:
            await self.request("stand_in", seat=seat)

    async def _reassign(self) -> None:
        seat = await self._seat("Whose seat? The game will not be rated.", self.absent)
        if seat is not None and (player := await self._player("To whom?", self.room.spectators)):
            await self.request("reassign", seat=seat, player=player)

    async def _seat(self, title: str, seats: Sequence[int]) -> int | None:
        names = [who.name if who else "(empty)" for who in self.room.seats]
        return await self.shell.choose(title, [Item(at, f"{at + 1}  {names[at]}") for at in seats])

    async def _player(self, title: str, members: Sequence[Spectator]) -> str | None:
        places = {who.player: f"seat {at}" for at, who in enumerate(self.room.seats, 1) if who}
        items = [
            Item(member.player, f"{member.name} ({places.get(member.player, 'watching')})")
            for member in members
        ]
        return await self.shell.choose(title, items)
