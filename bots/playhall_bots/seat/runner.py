"""`SeatRunner`, which follows a room's messages and has a bot move and talk."""

import asyncio
import logging
from collections.abc import AsyncGenerator, Coroutine, Sequence

from playhall_bots.catalogue import Entrant
from playhall_bots.kit.talk import talks
from playhall_bots.llm.bot import LanguageModelBot
from playhall_bots.seat.bot_thread import AfterCall, BotThread
from playhall_bots.seat.decider import Decider
from playhall_bots.seat.fair_queue import FairQueue
from playhall_bots.seat.mover import Mover
from playhall_bots.seat.talker import Talker
from playhall_bots.seat.view import SeatView
from playhall_clients.base_client import ClosedByServer, Update
from playhall_clients.client import Client
from playhall_engine.installed import find_game
from playhall_protocol.base import Result
from playhall_protocol.club import Tournament
from playhall_protocol.errors import PlayhallError
from playhall_protocol.outcome import Verdict
from playhall_protocol.talk import Chat, Retracted
from playhall_protocol.to_client import AnyState, ChatLog, Room, State, Welcome

log = logging.getLogger(__name__)

_CLOCK_SLACK = 0.25  # seconds by which our idea of a clock may lag the server's

Ending = tuple[Verdict | None, Result]  # an older server gives no verdict


class _SeatedGame:
    """One game at one seat: its view, and the tasks that move and talk in it."""

    def __init__(self, view: SeatView, mover: Mover, talker: Talker) -> None:
        self.view, self.mover, self.talker = view, mover, talker
        self.prompt: int | None = None  # the one that `moving` answers
        self.moving: asyncio.Task[None] | None = None
        self.talking: list[asyncio.Task[None]] = []

    def stop(self) -> None:
        for task in (self.moving, *self.talking):
            if task:
                task.cancel()


class UnsuitedTable(PlayhallError):
    """The bot does not play at such a table."""

    def __init__(self, place: Room | Tournament, objection: str) -> None:
        super().__init__(f"{place.type} {place.code} is no place for this bot: {objection}")
        self.objection = objection


def check_table(entrant: Entrant, place: Room | Tournament, seats: int) -> None:
    find_game(place.game)  # a bot needs the game installed where it runs, too
    if objection := entrant.offer.objection(place.game, seats, place.rules):
        raise UnsuitedTable(place, objection)


def needs_words(entrant: Entrant) -> bool:
    """Return whether to connect with `words`, which cost the server more but name the channels."""
    return talks(entrant.bot_class) and not entrant.built_in


class SeatRunner:
    """Answers one seat's prompts with a bot's moves, and lets it talk.

    `pause` is a built-in bot's mean wait before a move while a person is in the room. With 0,
    nothing waits for people, not even talk.
    With `forgiving`, a bot's fault is logged and a random move is made, so the table plays on.
    With a `queue`, it thinks only in its turn. With `seeded`, `turn.rng` follows the game's id.
    With `roaming`, it waits to be given another room when it has none, as in a tournament.
    `after_call` is called on the bot's thread after each of its calls.
    """

    def __init__(
        self,
        client: Client,
        entrant: Entrant,
        *,
        pause: float = 0,
        forgiving: bool = False,
        queue: FairQueue | None = None,
        seeded: bool = False,
        roaming: bool = False,
        after_call: AfterCall | None = None,
    ) -> None:
        self._client = client
        self._entrant = entrant
        self._pause = pause
        self._forgiving = forgiving
        self._queue = queue
        self._seeded = seeded
        self._roaming = roaming
        self._after_call = after_call
        self._room: Room | None = None
        self._log: Sequence[Chat] = ()
        self._seated: _SeatedGame | None = None
        self._finished: _SeatedGame | None = None  # in which it still answers people
        self._tasks: set[asyncio.Task[None]] = set()
        self._outcomes: asyncio.Queue[Ending | BaseException] = asyncio.Queue()
        self._ended: list[Ending] = []  # games in which it has yet to say its last

    async def results(self) -> AsyncGenerator[Ending, None]:
        """Play on, and give the verdict and the result of each game that it plays to the end."""
        self._begin(self._follow())
        try:
            while not isinstance(outcome := await self._outcomes.get(), BaseException):
                yield outcome
            for ended in tuple(self._ended):
                yield ended
            raise outcome
        finally:
            for task in self._tasks:
                task.cancel()

    def _begin(self, work: Coroutine[object, object, None]) -> asyncio.Task[None]:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._finish)
        return task

    def _finish(self, task: asyncio.Task[None]) -> None:
        self._tasks.discard(task)
        if not task.cancelled() and (error := task.exception()):
            self._outcomes.put_nowait(error)

    async def _follow(self) -> None:
        self._client.reset_updates()
        async for update in self._client:
            self._take(update)
            if self._seated:
                self._follow_prompt(self._seated)

    def _take(self, update: Update) -> None:
        seated = self._seated
        match update:
            case Welcome(room=None) if self._client.room is None:
                if not self._roaming:
                    raise ClosedByServer("the seat was lost while the connection was down")
                if seated:
                    self._leave_game(seated)
            case Room():
                self._room = update
                if update.seat is not None:  # the host may change the table between games
                    check_table(self._entrant, update, len(update.seats))
                if self._finished and self._finished.view.room.game_id != update.game_id:
                    self._finished.stop()
                    self._finished = None
                if seated and seated.view.room.game_id == update.game_id:
                    seated.view.take_room(update)
                if seated and (seated.view.room is not update or update.status == "waiting"):
                    self._leave_game(seated)
            case ChatLog():
                self._log = update.lines
                if seated:
                    seated.view.take_log(update.lines)
            case Chat() if seated:
                seated.talker.hear(update)
                seated.view.take_line(update)
            case Chat() if self._finished:
                self._finished.talker.hear(update)
                self._finished.view.take_line(update)
            case Retracted() if seated:
                update.apply_to(seated.view.talk)
                seated.talker.forget(update.line)
            case State():
                self._take_state(update)

    def _take_state(self, state: AnyState) -> None:
        if self._seated and self._seated.view.seat != state.seat:
            self._leave_game(self._seated)
        if self._seated is None:
            if state.seat is None or state.result or self._room is None:
                return  # a game that was over before it came does not count
            self._seated = self._enter_game(self._room, state, state.seat)
        seated, view = self._seated, self._seated.view
        self._warn_if_too_slow(seated, state)
        known = len(view.events)
        view.take_state(state)
        if len(view.events) > known:
            seated.talker.renew()
        if state.result:
            self._leave_game(seated)
            if seated.talker.converses:
                self._finished, seated.talking = seated, [self._begin(seated.talker.answer())]
            verdict = state.outcome.seats[view.seat].verdict if state.outcome else None
            self._ended.append((verdict, state.result))
            self._begin(self._close(seated.talker, self._ended[-1]))

    def _enter_game(self, room: Room, state: AnyState, seat: int) -> _SeatedGame:
        client, entrant = self._client, self._entrant
        view = SeatView(room, state, seat)
        thread = BotThread(entrant.bot_class, view, self._queue, self._after_call)
        view.take_log(self._log)
        decider = Decider(view, thread, entrant)
        talker = Talker(client, view, thread, decider, entrant, paced=self._pause > 0)
        pause = self._pause if entrant.paced else 0
        listens = self._pause > 0 and issubclass(entrant.bot_class, LanguageModelBot)
        mover = Mover(
            client, view, decider, talker, pause=pause, forgiving=self._forgiving, listens=listens
        )
        if self._seeded:
            decider.rng.seed(f"{room.game_id}/{seat}")
        seated = _SeatedGame(view, mover, talker)
        seated.talking = [self._begin(talker.run()), self._begin(talker.answer())]
        return seated

    def _leave_game(self, seated: _SeatedGame) -> None:
        seated.stop()
        self._seated = None

    async def _close(self, talker: Talker, ended: Ending) -> None:
        await talker.close()
        self._ended.remove(ended)
        self._outcomes.put_nowait(ended)

    def _follow_prompt(self, seated: _SeatedGame) -> None:
        """Start work on the open prompt, and cancel any work on another."""
        view = seated.view
        playing = view.room.status == "playing" and self._client.connected and not view.held
        prompt = view.state.prompt.id if playing and view.state.prompt else None
        if prompt == seated.prompt:
            return
        if seated.moving:
            seated.moving.cancel()
        seated.prompt = prompt
        seated.moving = None if prompt is None else self._begin(seated.mover.answer(prompt))

    def _warn_if_too_slow(self, seated: _SeatedGame, state: AnyState) -> None:
        left = seated.view.seconds_left()
        closed = seated.prompt is not None and seated.prompt != (state.prompt and state.prompt.id)
        unanswered = closed and not seated.mover.has_decided(seated.prompt)
        if unanswered and left is not None and left < _CLOCK_SLACK:
            log.warning(
                "%s was too slow: its clock ran out, and the server moved for it. "
                "turn.seconds_left says how long it has.",
                self._entrant.offer.kind,
            )
