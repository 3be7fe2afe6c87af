"""The host's menu, which offers only what can be done just now."""

import inspect
import random
from collections.abc import Sequence
from functools import partial

from playhall_clients.terminal.setup.form import SettingsForm
from playhall_clients.terminal.setup.settings import Settings
from playhall_clients.terminal.shell import Shell
from playhall_clients.terminal.ui.dialogs import Item
from playhall_clients.terminal.view import Action
from playhall_protocol.to_client import Spectator


class HostMenu:
    def __init__(self, shell: Shell) -> None:
        self.shell = shell
        self.request = shell.client.request
        self.roster = roster = shell.roster
        self.room = roster.room
        self.others = [member for member in roster.members if member.player != roster.me]
        self.people = [member for member in self.others if not member.bot]
        seats = list(enumerate(self.room.seats))
        # The seats that a stand-in could play, and those that a spectator could take.
        self.abandoned = roster.offline_seats
        self.spare = [at for at, who in seats if who is None or who.kind or not who.connected]

    async def open(self) -> None:
        running, paused = self.roster.running, self.room.status == "paused"
        pause = partial(self.request, "pause", on=not paused)
        locked, bots_talk = self.room.locked, self.room.bot_chat
        lock = partial(self.request, "lock", on=not locked)
        quiet = partial(self.request, "configure", bot_chat=not bots_talk)
        controls: list[tuple[object, str, Action]] = [
            (running, "Resume the game" if paused else "Pause the game", pause),
            (running and self.abandoned, "Let a bot stand in for someone away", self._stand_in),
            (self.spare and self.room.spectators, "Seat someone who is watching", self._reassign),
            (not running, "Change the game or its rules", self.configure),
            (not running, "Swap two seats", self._swap),
            (not running, "Shuffle the seats", self._shuffle),
            (self.others, "Remove someone", partial(self._kick, self.others)),
            (self.others, "Mute or unmute someone", self._mute),
            (True, "Unlock the room" if locked else "Lock the room against newcomers", lock),
            (True, "Quiet the bots" if bots_talk else "Let the bots talk", quiet),
            (self.people, "Make someone else the host", self._make_host),
            (running, "Abandon the game", self._abort),
        ]
        items = [Item(action, label) for possible, label, action in controls if possible]
        action = await self.shell.choose("Host controls", items)
        if inspect.isawaitable(task := action()):
            await task

    async def open_as_director(self) -> None:
        """Offer what a tournament's director can do at one of its tables."""
        watchers = [member for member in self.others if member in self.room.spectators]
        items: list[Item[Action]] = [Item(self._mute, "Mute or unmute someone, at every table")]
        if watchers:
            items.append(Item(partial(self._kick, watchers), "Remove someone who is watching"))
        if inspect.isawaitable(task := (await self.shell.choose("Keep order", items))()):
            await task

    def configure(self) -> None:
        settings = Settings(self.shell.games, self.room.game, self.room)
        form = SettingsForm(settings, lambda: self.request("configure", **settings.fields()))
        self.shell.push_screen(form)

    async def _swap(self) -> None:
        order = list(range(len(self.room.seats)))
        first = await self._choose_seat("Move which seat?", order)
        second = await self._choose_seat("Swap it with which?", [at for at in order if at != first])
        order[first], order[second] = second, first
        await self.request("arrange", order=order)

    async def _shuffle(self) -> None:
        seats = len(self.room.seats)
        await self.request("arrange", order=random.sample(range(seats), seats))

    async def _kick(self, members: Sequence[Spectator]) -> None:
        member = await self._choose_member("Remove whom from the room?", members)
        choices = [Item(False, "Remove them; they may come back"), Item(True, "Ban them too")]
        ban = False if member.kind else await self.shell.choose("Keep them out for good?", choices)
        await self.request("kick", player=member.player, ban=ban)

    async def _mute(self) -> None:
        member = await self._choose_member("Mute or unmute whom?", self.others)
        await self.request("mute", player=member.player, on=not member.muted)

    async def _make_host(self) -> None:
        member = await self._choose_member("Who becomes the host?", self.people)
        await self.request("make_host", player=member.player)

    async def _abort(self) -> None:
        state = self.shell.client.state
        costly = state and state.seq and self.room.seat is not None
        cost = "It counts as your loss in the ratings." if costly else "It counts for nobody."
        if await self.shell.confirm(f"End this game with no result? {cost}", "Yes, abandon it"):
            await self.request("abort")

    async def _stand_in(self) -> None:
        seat = await self._choose_seat("A bot plays until they are back. For whom?", self.abandoned)
        await self.request("stand_in", seat=seat)

    async def _reassign(self) -> None:
        unrated = " The game will not be rated." * self.roster.running
        seat = await self._choose_seat(f"In which seat?{unrated}", self.spare)
        member = await self._choose_member("Who takes it?", self.room.spectators)
        await self.request("reassign", seat=seat, player=member.player)

    async def _choose_seat(self, title: str, seats: Sequence[int]) -> int:
        names = [who.name + " (bot)" * who.bot if who else "(empty)" for who in self.room.seats]
        return await self.shell.choose(title, [Item(at, f"{at + 1}  {names[at]}") for at in seats])

    async def _choose_member(self, title: str, members: Sequence[Spectator]) -> Spectator:
        places = {who.player: f"seat {at}" for at, who in enumerate(self.room.seats, 1) if who}
        items = []
        for member in members:
            place = places.get(member.player, "watching")
            notes = place + ", bot" * member.bot + ", muted" * member.muted
            items.append(Item(member, f"{member.name} ({notes})"))
        return await self.shell.choose(title, items)
