"""When a model is asked to speak, and on which channel. Each time is a paid call."""

import re
from dataclasses import dataclass

from playhall_engine.installed import find_game
from playhall_engine.turn import AnyTurn
from playhall_protocol.talk import EVERYONE, AskClaim, Chat

REPLIES_A_MOVE = 2  # to lines that name it, or that are whispered to it, between two of its moves
MOVES_A_REMARK = 20  # in a game where talk is only company


@dataclass(frozen=True)
class Occasion:
    """A reason to speak."""

    channel: str
    reply_to: Chat | None = None


class Occasions:
    """Finds one seat's reasons to speak: a question, its name, or a move that is worth a word."""

    def __init__(self) -> None:
        self._lines_seen = 0
        self._moves = 0
        self._replies_left = REPLIES_A_MOVE
        self._spoken_on: set[str] = set()  # since its last move

    def note_move(self) -> None:
        self._moves += 1
        self._replies_left = REPLIES_A_MOVE
        self._spoken_on.clear()

    def take(self, turn: AnyTurn) -> Occasion | None:
        """Return the best reason to speak now, if any, and pass over all the lines so far."""
        occasion = self._reply(turn) or self._statement(turn)
        self._lines_seen = len(turn.talk)
        if occasion:
            self._spoken_on.add(occasion.channel)
        return occasion

    def _reply(self, turn: AnyTurn) -> Occasion | None:
        """Answer where it was spoken to, so that no whisper is answered aloud."""
        new = [
            line
            for line in reversed(turn.talk[self._lines_seen :])
            if line.seat != turn.seat and (line.to or EVERYONE) in turn.channels
        ]
        line = next((line for line in new if AskClaim(seat=turn.seat) in line.claims), None)
        if line is None and self._replies_left and turn.result is None:
            name = re.compile(rf"(?<!\w){re.escape(turn.names[turn.seat])}(?!\w)", re.IGNORECASE)
            line = next((one for one in new if name.search(one.text) or _confers(one, turn)), None)
            self._replies_left -= line is not None
        return Occasion(line.to or EVERYONE, line) if line else None

    def _statement(self, turn: AnyTurn) -> Occasion | None:
        """Speak once before a move: aloud in a phase for talk, and in any other to its allies."""
        game = find_game(turn.game)
        allies = [channel for channel in turn.channels if channel != EVERYONE]
        if game.talk_phases:
            aloud = getattr(turn.table, "phase", None) in game.talk_phases
            channels = turn.channels if aloud else allies
        elif game.claims or allies:
            channels = turn.channels if len(turn.moves) > 1 else ()
        else:
            channels = turn.channels if self._moves % MOVES_A_REMARK == 0 else ()
        if turn.moves and channels and channels[0] not in self._spoken_on:
            return Occasion(channels[0])
        return None


def _confers(line: Chat, turn: AnyTurn) -> bool:
    """Return whether an ally speaks in private while the seat has a move to make."""
    return line.to is not None and bool(turn.moves)
