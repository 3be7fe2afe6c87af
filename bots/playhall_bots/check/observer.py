"""Judges a bot by the frames that pass between it and the server."""

import json
from dataclasses import dataclass

from playhall_bots.check.findings import Findings, Kind
from playhall_protocol.base import printable
from playhall_protocol.codec import plain, unpack
from playhall_protocol.errors import Refused
from playhall_protocol.to_client import AnyState, Error, Prompt, Room, State, ToClient, Welcome

EXAMPLE_LENGTH = 200


def _cut(text: str) -> str:
    return printable(text if len(text) <= EXAMPLE_LENGTH else f"{text[:EXAMPLE_LENGTH]}…")


def _moves(prompt: Prompt) -> str:
    return _cut(json.dumps([plain(move) for move in prompt.moves]))


@dataclass(frozen=True)
class Sent:
    """A frame from the bot, however malformed."""

    shown: str
    type: object = None
    prompt: int | None = None  # that it answers, if it is a move

    @classmethod
    def read(cls, frame: str | bytes) -> "Sent":
        try:
            data = unpack(frame)
        except Refused:
            return cls(f"It sent: {_cut(frame if isinstance(frame, str) else repr(frame))}")
        prompt = data.get("prompt") if data.get("type") == "move" else None
        shown = f"It sent: {_cut(frame if isinstance(frame, str) else repr(data))}"
        return cls(shown, data.get("type"), prompt if isinstance(prompt, int) else None)


class Observer:
    def __init__(self, code: str, clock: float) -> None:
        self.findings = Findings()
        self.progress = "It never connected."  # how near it came to a seat
        self.answered: set[int] = set()  # prompts
        self.finished: set[str | None] = set()  # games whose result it was shown
        self.lapses = 0  # times that its clock ran out
        self.resumed: bool | None = None  # None until its connection has been dropped
        self.awaited = False  # it has been dropped, and has yet to say hello again
        self.lost_seat = False  # it did, but as a stranger
        self._code, self._clock = code, clock
        self._line: object = None  # the connection that holds its seat
        self._welcome: Welcome | None = None
        self._room: Room | None = None
        self._prompts: dict[int, Prompt] = {}
        self._open: Prompt | None = None
        self._lost: int | None = None  # the prompt whose answer went with the dropped connection
        self._excused: set[int] = set()  # prompts that are not to be called missed

    @property
    def seated(self) -> bool:
        return self._line is not None

    def opened(self) -> None:
        self.progress = "It connected, but sent no `hello` that the server accepted."

    def closed(self, line: object) -> None:
        if line is self._line:
            self._line = self._open = None

    def drops_at(self, sent: Sent) -> bool:
        """Whether to cut the connection now. It is cut once, losing a move on its way."""
        answering = self._open is not None and sent.prompt == self._open.id
        if self.resumed is not None or not (answering and self.answered):
            return False
        self.resumed, self.awaited, self._lost = False, True, sent.prompt
        self.closed(self._line)
        return True

    def heard(self, line: object, message: ToClient, in_hand: Sent | None) -> None:
        """`in_hand` is the bot's request that the server is working on."""
        match message:
            case Welcome():
                self._welcomed(message)
            case Room() if message.code != self._code:
                self.progress = "It created a room of its own, and did not join the check's."
            case Room():
                self._room = message
                if message.seat is not None:
                    self._line = line
                else:
                    self.progress = "It joined as a spectator."
                    self.closed(line)
            case State() if line is self._line:
                self._follow(message, in_hand)

    def done(self, line: object, sent: Sent) -> None:
        """The server has finished with a request."""
        if sent.type == "leave":
            self.closed(line)

    def refused(self, sent: Sent, error: Error) -> None:
        example = [sent.shown, f"The server said: {_cut(error.message)}"]
        prompt = None if sent.prompt is None else self._prompts.get(sent.prompt)
        if error.code == "stale_prompt" and prompt:
            if prompt.id in self.answered:
                self.findings.note(Kind.RESENT_MOVE, *example)
            return  # otherwise it is late, and was judged when its clock ran out
        if self._open and sent.type == "move":
            self._excused.add(self._open.id)  # one mistake is one fault
        if error.code == "stale_prompt":
            given = [f"Its open prompt was {self._open.id}."] if self._open else []
            self.findings.note(Kind.WRONG_PROMPT, *example, *given)
        elif error.code == "illegal_move" and prompt:
            self.findings.note(Kind.ILLEGAL_MOVE, *example, f"It could play: {_moves(prompt)}")
        elif error.code in ("bad_message", "unsupported_protocol"):
            self.findings.note(Kind.MALFORMED_FRAME, *example)
        elif sent.type == "entropy":
            pass  # the check deals at once, so an honest share may come too late
        elif not (sent.type == "join" and self.resumed is not None):  # that is judged as a resume
            self.findings.note(Kind.REFUSED_REQUEST, *example)

    def _welcomed(self, welcome: Welcome) -> None:
        self.progress = "It said `hello`, but did not join the room."
        before, self._welcome = self._welcome, welcome
        if not self.awaited or before is None:
            return
        self.awaited, self.resumed = False, welcome.room is not None
        if not self.resumed:
            self.lost_seat = True
            known = welcome.player == before.player
            cause = "another `slot`" if known else "no `token`, so it became a new player"
            self.findings.note(Kind.LOST_SEAT, f"Its second `hello` had {cause}.")

    def _follow(self, state: AnyState, in_hand: Sent | None) -> None:
        was, now = self._open, state.prompt
        if was and not state.full and (now is None or now.id != was.id):
            if in_hand and in_hand.prompt == was.id:
                self.answered.add(was.id)
            else:
                self._lapsed(was)
        self._open = now
        if now:
            self._prompts[now.id] = now
            if state.full and (now.ms_left or 0) < 1000 * self._clock / 2:
                self._excused.add(now.id)  # most of its time went while it was away
        if state.result and self._room:
            self.finished.add(self._room.game_id)

    def _lapsed(self, prompt: Prompt) -> None:
        self.lapses += 1
        if prompt.id not in self._excused:
            self.findings.note(
                Kind.LOST_MOVE if prompt.id == self._lost else Kind.MISSED_PROMPT,
                f"Prompt {prompt.id} had no answer in {self._clock:g} s.",
                f"It could play: {_moves(prompt)}",
            )
