"""Playing one seat over a connection."""

import asyncio
import logging
import random
import time
from collections.abc import AsyncIterator, Sequence
from functools import partial
from typing import Any

from playhall_bots.bot import Bot, BotFault, ask, describe, make_bot
from playhall_bots.built_in import BuiltInBot, Scene
from playhall_bots.catalogue import Entrant
from playhall_clients.client import Client, Dismissed
from playhall_clients.handshake import Disconnected
from playhall_clients.threads import off_the_loop
from playhall_engine.installed import find_game
from playhall_engine.turn import AnyTurn, turn_at
from playhall_protocol.base import Result, Wire
from playhall_protocol.errors import PlayhallError, Refused
from playhall_protocol.to_client import AnyState, Prompt, Room, State, Welcome

log = logging.getLogger(__name__)

RETRY_SECONDS = 0.5


class _ToldPosition:
    """What the server has told one seat, as a `Position`."""

    def __init__(self, room: Room, state: AnyState, events: list[Any]) -> None:
        self.game, self.seats, self.events = room.game, len(room.seats), events
        self.rules = find_game(room.game).read_rules(room.rules)
        self._state = state

    def table(self) -> Any:
        return self._state.table

    def private(self, seat: int) -> Any:
        return self._state.private

    def moves(self, seat: int) -> Sequence[Any]:
        return self._state.prompt.moves if self._state.prompt else ()


class SeatRunner:
    """Answers one seat's prompts with a bot's moves.

    `pause` is the mean wait before a move while a person is in the room.
    With `forgiving`, a bot's fault is logged and a random move is made, so the table plays on.
    """

    def __init__(
        self, client: Client, entrant: Entrant, *, pause: float = 0, forgiving: bool = False
    ) -> None:
        self._client = client
        self._entrant = entrant
        self._pause = pause
        self._forgiving = forgiving
        self._rng = random.Random()
        self._bot: Bot | None = None
        self._bot_game: str | None = None
        # Kept so that a move that has to be sent again is not thought about again.
        self._decided: tuple[int, Wire] | None = None

    async def results(self) -> AsyncIterator[tuple[int, Result]]:
        """Play on, and give the seat and the result of each game that it plays to the end."""
        playing = False  # a game that was over before it came does not count
        async for update in self._client:
            match update:
                case Welcome(room=None) if self._client.room is None:
                    raise Dismissed("the seat was lost while the connection was down")
                case State() if update.seat is not None:
                    seat, result = update.seat, update.result
                    if playing and update.events and (result or not update.full):
                        await self._remark(seat, result)
                    if result and playing:
                        yield seat, result
                    playing = result is None
            await self._answer()

    async def _remark(self, seat: int, result: Result | None) -> None:
        client = self._client
        room, state = client.room, client.state
        talks = issubclass(self._entrant.bot_class, BuiltInBot)
        if not (talks and room and state and _watched(room) and (result or room.bot_chat)):
            return
        if state.result != result:
            return  # the room has moved on since
        rules = find_game(room.game).read_rules(room.rules)
        scene = Scene(room.game, len(room.lineup), rules, tuple(client.history), result)

        def think() -> str | None:
            bot = self._bot_for(room.game_id)
            return bot.remark(scene, seat, room.lineup) if isinstance(bot, BuiltInBot) else None

        try:
            if line := await off_the_loop(think):
                await client.chat(line)
        except PlayhallError:
            pass  # a lost remark is no loss
        except Exception as error:
            log.error("%s could not remark: %s", self._entrant.offer.kind, describe(error))

    async def _answer(self) -> None:
        """Answer the open prompt, if any. A prompt that outlives a failure comes round again."""
        client = self._client
        while (room := client.room) and (state := client.state) and (prompt := state.prompt):
            if room.status != "playing" or not client.connected:
                return
            if self._decided is None or self._decided[0] != prompt.id:
                self._decided = (prompt.id, await self._decide(room, state, prompt))
            try:
                await client.move(*self._decided)
            except Disconnected:
                return
            except Refused as refusal:
                if refusal.code in ("unavailable", "rate_limited"):
                    await asyncio.sleep(RETRY_SECONDS)
                    continue
            return

    async def _decide(self, room: Room, state: AnyState, prompt: Prompt[Any]) -> Wire:
        assert state.seat is not None
        seconds_left = None if prompt.ms_left is None else prompt.ms_left / 1000
        # Drawn before thinking, so that neither the role nor the effort shows in the timing.
        moment = time.monotonic() + self._wait(room, seconds_left)
        position = _ToldPosition(room, state, self._client.history)
        turn = turn_at(position, state.seat, self._rng, seconds_left=seconds_left)
        try:
            move = await off_the_loop(partial(self._think, room.game_id, turn))
        except BotFault as fault:
            if not self._forgiving:
                raise
            log.error("%s\nA random move was made instead.", fault)
            move = self._rng.choice(prompt.moves)
        await asyncio.sleep(moment - time.monotonic())
        return move

    def _think(self, game_id: str | None, turn: AnyTurn) -> Wire:
        if objection := self._entrant.offer.objection(turn.game, turn.seats, vars(turn.rules)):
            raise BotFault(objection)
        return ask(self._bot_for(game_id), turn)

    def _bot_for(self, game_id: str | None) -> Bot:
        if self._bot is None or self._bot_game != game_id:
            self._bot, self._bot_game = make_bot(self._entrant.bot_class), game_id
        return self._bot

    def _wait(self, room: Room, seconds_left: float | None) -> float:
        if not _watched(room) or not find_game(room.game).paced:
            return 0
        wait = self._pause * random.uniform(0.65, 1.35)
        return wait if seconds_left is None else min(wait, seconds_left / 2)


def _watched(room: Room) -> bool:
    members = (*room.seats, *room.spectators)
    return any(member and member.connected and not member.bot for member in members)
