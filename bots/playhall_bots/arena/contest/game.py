"""One game of a contest: it carries messages between the referee and the entrants.

A room forgives a late or illegal move. Here either one forfeits the game.
"""

import asyncio
import random
import time
from collections.abc import Callable, Sequence
from typing import Any, Protocol

from playhall_bots.arena.game import PlayedGame
from playhall_bots.arena.roles import roles_of
from playhall_bots.kit.counters import Totals
from playhall_engine.installed import find_game
from playhall_engine.records.outcome import decide
from playhall_engine.referee import views
from playhall_engine.referee.referee import PlayedMove, Referee, stale_prompt
from playhall_engine.stream import ZERO_SEED
from playhall_engine.turn import seat_names
from playhall_protocol.base import Rules
from playhall_protocol.codec import plain
from playhall_protocol.errors import Refused
from playhall_protocol.records import commitment_to
from playhall_protocol.talk import Retracted
from playhall_protocol.to_client import ChatLog, Occupant, Room
from playhall_protocol.to_server import MakeMove, Say

LINES_A_SEAT = 1000  # in one game
CLOCKS_WHEN_UNTIMED = 10  # for a move that the game itself does not limit, since a contest must end


class SeatHolder(Protocol):
    player: str
    room: str
    words: bool
    last_step: int  # of its previous game, so that no prompt id is used twice

    def send(self, message: dict[str, Any]) -> None: ...


class ContestGame:
    """A game between entrants. `over` is set by the result or the first of `forfeits`, by seat."""

    def __init__(
        self,
        game: str,
        rules: Rules,
        holders: Sequence[SeatHolder],
        seed: bytes,
        clock: float,
        now: Callable[[], float] = time.monotonic,
    ) -> None:
        self._id = commitment_to(seed)[:32]
        self._clock = clock
        engine = find_game(game).start(len(holders), rules, seed)
        first_step = max(holder.last_step for holder in holders) + 1
        self.referee = Referee(engine, game_id=self._id, clock=clock, first_step=first_step)
        self.forfeits: dict[int, str] = {}
        self.over = asyncio.Event()
        self.error: Exception | None = None  # raised by the game's own code
        self._holders = holders
        self._roles = roles_of(engine)
        self._order = random.Random(seed + b"order")
        self._now = now
        self._begun = False
        self._seconds = [0.0] * len(holders)

    def begin(self) -> None:
        """Start the clocks and show the deal, once every entrant has arrived."""
        self._begun = True
        self.referee.restart_clocks(self._now())
        for seat in self._shuffled_seats():
            self.show_room(seat)

    def show_room(self, seat: int) -> None:
        """Send all that a seat is told on entering or resuming."""
        self._send_room(seat)
        self._holders[seat].send(plain(ChatLog(lines=self.referee.talk.transcript.heard[seat])))
        if self._begun:
            self._send_state(seat, full=True)

    def move(self, seat: int, request: MakeMove) -> None:
        referee, now = self.referee, self._now()
        if not self._begun:
            raise stale_prompt(request.prompt)
        referee.check_prompt(seat, request.prompt)
        since = referee.prompts[seat].since
        referee.play(PlayedMove(seat, referee.game.parse_move(request.move, request=True)), now)
        self._seconds[seat] += now - since
        if not referee.running:  # an outcome does not depend on the seed
            referee.outcome = decide(referee.record(ZERO_SEED), referee.engine.sides(), {})
        for viewer in self._shuffled_seats():
            self._send_state(viewer, full=False)
        if not referee.running:
            self._end()

    def chat(self, seat: int, request: Say) -> None:
        if not self._begun or self.over.is_set():
            return  # nobody is there to hear it
        heard = self.referee.talk.transcript.heard[seat]
        if sum(line.seat == seat for line in heard) >= LINES_A_SEAT:
            raise Refused("rate_limited", f"a seat may say {LINES_A_SEAT} lines in one game")
        line, hearers = self.referee.talk.say(seat, request, self._holders[seat].player)
        for hearer in hearers:
            self._holders[hearer].send(plain(line))

    def retract(self, seat: int) -> None:
        line, hearers = self.referee.talk.retract(seat)
        for hearer in hearers:
            self._holders[hearer].send(plain(Retracted(line=line)))

    def check_clocks(self) -> None:
        for seat, prompt in self.referee.prompts.items():
            allowed = prompt.seconds or CLOCKS_WHEN_UNTIMED * self._clock
            if self._now() >= prompt.since + allowed:
                self.forfeit(seat, f"it made no move in {allowed:g} s")

    def forfeit(self, seat: int, why: str) -> None:
        """End the game against a seat. Before it begins, several seats can forfeit."""
        if not (self._begun and self.over.is_set()):
            self.forfeits.setdefault(seat, why)
            self.referee.abort(by=next(iter(self.forfeits)))
            self._end()

    def played(self, counters: list[Totals]) -> PlayedGame:
        """Return the ended game. Real time stands in for CPU time, which is not known here."""
        return PlayedGame(
            self.referee, self._roles, self._seconds, self._seconds, counters, self.forfeits
        )

    def _shuffled_seats(self) -> list[int]:
        """Return the order in which to tell the seats. The first told is likeliest to act first."""
        return self._order.sample(range(len(self._holders)), len(self._holders))

    def _end(self) -> None:
        self.over.set()
        for seat, holder in enumerate(self._holders if self._begun else ()):
            holder.last_step = self.referee.step
            self._send_room(seat)

    def _send_state(self, seat: int, *, full: bool) -> None:
        holder = self._holders[seat]
        holder.send(views.state(self.referee, seat, self._now(), full=full, words=holder.words))

    def _send_room(self, seat: int) -> None:
        referee, engine, holder = self.referee, self.referee.engine, self._holders[seat]
        names = list(seat_names(engine.seats))
        running = self._begun and referee.running
        room = Room(
            code=holder.room,
            game=engine.game,
            rules=engine.rules.model_dump(mode="json"),
            clock=max(1.0, self._clock),  # the protocol knows none shorter
            public=False,
            bot_chat=True,
            status="playing" if running else "finished" if engine.result else "waiting",
            game_id=referee.game_id if self._begun else None,
            commitment=commitment_to(self._id.encode()),
            host=None,
            seats=[
                Occupant(player=one.player, name=name, bot=True, connected=True, stand_in=False)
                for one, name in zip(self._holders, names, strict=True)
            ],
            spectators=[],
            lineup=names,
            seat=seat,
            help=referee.narrator.help() if holder.words else None,
        )
        holder.send(plain(room))
