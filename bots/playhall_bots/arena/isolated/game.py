"""The referee of one isolated game. It tells each seat what a server's room would."""

import asyncio
import time
from collections.abc import Hashable, Sequence
from typing import Any, Protocol

from playhall_bots.arena.game import PlayedGame
from playhall_bots.arena.talk import Transcript
from playhall_engine.installed import find_game
from playhall_engine.turn import seat_names
from playhall_protocol.base import Result, Rules, Wire, placeholders
from playhall_protocol.codec import plain
from playhall_protocol.errors import Refused
from playhall_protocol.records import commitment_to
from playhall_protocol.to_client import ChatLog, Occupant, Room, Words
from playhall_protocol.to_server import MakeMove, Say

LINES_A_SEAT = 1000  # in one game


class Sitter(Protocol):
    """Whoever holds a seat."""

    player: str
    room: str
    words: bool

    def send(self, message: dict[str, Any]) -> None: ...

    def next_prompt_id(self) -> int: ...


class Table:
    """`forfeits` gives the reason, by seat. `over` is set by the result or by the first forfeit."""

    def __init__(
        self, game: str, rules: Rules, sitters: Sequence[Sitter], seed: bytes, clock: float
    ) -> None:
        self.forfeits: dict[int, str] = {}
        self.over = asyncio.Event()
        self.error: Exception | None = None  # raised by the game's own code
        self._game = find_game(game)
        self._engine = self._game.start(len(sitters), rules, seed)
        self._sitters = sitters
        self._clock = clock
        self._id = commitment_to(seed)[:32]
        self._dealt = False
        self._moves: list[tuple[int, Wire]] = []
        self._seconds = [0.0] * len(sitters)
        self._prompts: dict[int, tuple[int, float]] = {}  # by seat: its id, and when it opened
        self._phase: Hashable = None
        self._talk = Transcript(self._engine, self._id)
        self._narrator = self._game.narrator(rules, placeholders(len(sitters)))
        self._sentences: list[str] = []

    def deal(self) -> None:
        self._dealt = True
        self._open_prompts()
        for seat in range(len(self._sitters)):
            self.show_room(seat)

    def show_room(self, seat: int) -> None:
        """All that a seat is told on entering or resuming."""
        sitter = self._sitters[seat]
        sitter.send(self._room(seat))
        sitter.send(plain(ChatLog(lines=self._talk.heard[seat])))
        if self._dealt:
            sitter.send(self._state(seat, None))

    def move(self, seat: int, request: MakeMove) -> None:
        """A late or repeated move is only refused. An illegal one forfeits."""
        prompt_id, since = self._prompts.get(seat, (None, 0.0))
        if prompt_id != request.prompt or self.over.is_set():
            raise Refused("stale_prompt", f"prompt {request.prompt} is not open for your seat")
        engine, known = self._engine, len(self._engine.events)
        try:
            move = self._game.parse_move(request.move, request=True)
            engine.play(seat, move)
        except Refused as refusal:
            self.forfeit(seat, f"it made an illegal move: {refusal.message}")
            raise
        self._moves.append((seat, move))
        self._seconds[seat] += time.monotonic() - since
        del self._prompts[seat]
        self._open_prompts()
        for other, sitter in enumerate(self._sitters):
            sitter.send(self._state(other, known))
        if engine.result:
            self._end()

    def chat(self, seat: int, request: Say) -> None:
        if not self._dealt or self.over.is_set():
            return  # nobody is there to hear it
        if sum(line.seat == seat for line in self._talk.heard[seat]) >= LINES_A_SEAT:
            raise Refused("rate_limited", f"a seat may say {LINES_A_SEAT} lines in one game")
        line, hearers = self._talk.say(seat, request, len(self._moves))
        for hearer in hearers:
            self._sitters[hearer].send({**plain(line), "player": self._sitters[seat].player})

    def check_clocks(self) -> None:
        for seat in self._prompts:
            if self._ms_left(seat) == 0:
                self.forfeit(seat, f"it made no move in {self._clock:g} s")

    def forfeit(self, seat: int, why: str) -> None:
        """Once the game is dealt, only the first counts: it ends the game for the others."""
        if not (self._dealt and self.over.is_set()):
            self.forfeits.setdefault(seat, why)
            self._end()

    def played(self, offenders: set[int]) -> PlayedGame:
        """After a forfeit, all win but the offenders' seats and their sides."""
        sides = self._engine.sides()
        losers = offenders.union(*(side for side in sides.values() if offenders.intersection(side)))
        winners = tuple(seat for seat in range(len(self._sitters)) if seat not in losers)
        result = self._engine.result or Result(winners=winners, reason="forfeit")
        forfeited = tuple(self.forfeits)
        return PlayedGame(result, self._moves, self._seconds, sides, self._talk.lines, forfeited)

    def _end(self) -> None:
        self.over.set()
        for seat, sitter in enumerate(self._sitters if self._dealt else ()):
            sitter.send(self._room(seat))

    def _open_prompts(self) -> None:
        engine, phase = self._engine, self._engine.phase()
        kept, self._phase = self._prompts if phase == self._phase else {}, phase
        self._prompts = {
            seat: kept.get(seat) or (self._sitters[seat].next_prompt_id(), time.monotonic())
            for seat in (() if engine.result else engine.to_move())
        }
        if not self._prompts and engine.result is None:
            raise RuntimeError("the game has no result, and nobody to move")

    def _ms_left(self, seat: int) -> int:
        return max(0, int(1000 * (self._prompts[seat][1] + self._clock - time.monotonic())))

    def _room(self, seat: int) -> dict[str, Any]:
        engine, sitter = self._engine, self._sitters[seat]
        names = list(seat_names(engine.seats))
        running = self._dealt and not self.over.is_set()
        room = Room(
            code=sitter.room,
            game=engine.game,
            rules=engine.rules.model_dump(mode="json"),
            clock=max(1.0, self._clock),  # the protocol knows none shorter
            public=False,
            bot_chat=True,
            status="playing" if running else "finished" if engine.result else "waiting",
            game_id=self._id if self._dealt else None,
            commitment=commitment_to(self._id.encode()),
            host=None,
            seats=[
                Occupant(player=one.player, name=name, bot=True, connected=True, stand_in=False)
                for one, name in zip(self._sitters, names, strict=True)
            ],
            spectators=[],
            lineup=names,
            seat=seat,
            help=self._narrator.help() if sitter.words else None,
        )
        return plain(room)

    def _state(self, seat: int, known: int | None) -> dict[str, Any]:
        """With the events after the first `known`, or in full."""
        engine, prompt = self._engine, None
        if seat in self._prompts:
            moves = list(map(plain, engine.moves(seat)))
            prompt = {"id": self._prompts[seat][0], "moves": moves, "ms_left": self._ms_left(seat)}
        state = {
            "type": "state",
            "game": engine.game,
            "seq": len(self._moves),
            "seat": seat,
            "table": engine.plain_table(),
            "private": engine.plain_private(seat),
            "events": list(map(plain, engine.events[known:])),
            "full": known is None,
            "prompt": prompt,
            "result": plain(engine.result) if engine.result else None,
        }
        if self._sitters[seat].words:
            state["words"] = plain(self._words(seat, known))
        return state

    def _words(self, seat: int, known: int | None) -> Words:
        engine, narrator = self._engine, self._narrator
        self._sentences += map(narrator.event, engine.events[len(self._sentences) :])
        return Words(
            table=narrator.table(engine.table()),
            private=narrator.private(engine.private(seat)),
            events=self._sentences[known:],
            moves=list(map(narrator.move, engine.moves(seat))),
            ending=narrator.ending(engine.result, engine.table()) if engine.result else None,
            ms=[0] * len(engine.events[known:]),
            ms_left=None,
            assisted=[],
            channels=list(engine.channels(seat)),
            roles=list(engine.roles_in_play()),
        )
