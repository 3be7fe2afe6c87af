"""The talk of one game in this process, by the rules of a server's room that has `bot_chat`."""

import random
from collections import Counter
from collections.abc import Callable, Sequence

from playhall_bots.kit.bot import Bot
from playhall_bots.kit.talk import Voice, lines_of, log_refusal, talks
from playhall_engine.claims import CLAIMS_PER_SEAT, channel_for, check_claim, hearers
from playhall_engine.engine import AnyEngine
from playhall_engine.installed import find_game
from playhall_engine.turn import AnyTurn, seat_names
from playhall_protocol.errors import Refused
from playhall_protocol.talk import EVERYONE, Chat, Claim
from playhall_protocol.to_server import Say

TurnFor = Callable[[int, random.Random], AnyTurn]


class Transcript:
    """`lines` is all that was said in a game, and `heard` is by seat."""

    def __init__(self, engine: AnyEngine, game_id: str | None = None) -> None:
        self.lines: list[Chat] = []
        self.heard: list[list[Chat]] = [[] for _ in range(engine.seats)]
        self._engine = engine
        self._game_id = game_id
        self._claims: Counter[int] = Counter()

    def say(self, seat: int, say: Say, at: int) -> tuple[Chat, list[int]]:
        """Add a line said after `at` moves, and give it with the seats that hear it; or refuse."""
        engine = self._engine
        running = engine.result is None
        channel = channel_for(engine if running else None, seat, say.to)
        worded = self._checked_words(seat, say.claim) if say.claim else ""
        line = Chat(
            name=seat_names(engine.seats)[seat],
            seat=seat,
            text=say.text or worded,
            claim=say.claim,
            to=None if channel == EVERYONE else channel,
            game_id=self._game_id,
            at=at if running else None,
        )
        self.lines.append(line)
        seats = [hearer for hearer in hearers(engine, channel) if hearer is not None]
        for hearer in seats:
            self.heard[hearer].append(line)
        return line, seats

    def _checked_words(self, seat: int, claim: Claim) -> str:
        engine, game = self._engine, find_game(self._engine.game)
        if engine.result:
            raise Refused("not_allowed", "only a seat in a running game can make a claim")
        check_claim(game, engine, claim)
        if self._claims[seat] >= CLAIMS_PER_SEAT:
            raise Refused("not_allowed", f"a seat may make {CLAIMS_PER_SEAT} claims in one game")
        self._claims[seat] += 1
        return game.narrator(engine.rules, seat_names(engine.seats)).claim(claim)


class TableTalk(Transcript):
    """Gives the floor to each bot that talks, in turn."""

    def __init__(self, engine: AnyEngine, bots: Sequence[Bot], seed: bytes, *, on: bool) -> None:
        super().__init__(engine)
        self._bots = bots
        self._voices = {
            seat: Voice(seat, type(bot)) for seat, bot in enumerate(bots) if on and talks(type(bot))
        }
        # Apart from those for moves, so that what a bot says does not change how it plays.
        self._rngs = {seat: random.Random(seed + b"talk %d" % seat) for seat in self._voices}

    def converse(self, at: int, turn_for: TurnFor) -> None:
        """After `at` moves, let the bots speak until none has more. At the end, once each."""
        if not self._voices:
            return
        seats, first = self._engine.seats, len(self._engine.events)
        order = sorted(self._voices, key=lambda seat: (seat - first) % seats)
        for voice in self._voices.values():
            voice.renew()
        while (seat := self._next_speaker(order)) is not None:
            voice, bot = self._voices[seat], self._bots[seat]
            answering = voice.take_turn() is not None
            lines = lines_of(bot, turn_for(seat, self._rngs[seat]))
            for line in voice.allowed(lines, answering=answering):
                try:
                    self._speak(seat, line, at)
                except Refused as refusal:
                    log_refusal(type(bot), refusal)
            order.remove(seat)
            if not self._engine.result:
                order.append(seat)

    def _next_speaker(self, order: list[int]) -> int | None:
        asked = [seat for seat in order if self._voices[seat].question]
        return next(iter(asked or (seat for seat in order if self._voices[seat].has_news)), None)

    def _speak(self, seat: int, say: Say, at: int) -> None:
        line, seats = self.say(seat, say, at)
        for hearer in seats:
            if hearer in self._voices:
                self._voices[hearer].hear(line)
