"""Find a bot's mistakes in the frames that pass between it and the server."""

import json
from dataclasses import dataclass

from playhall_bots.check.findings import Findings, Problem
from playhall_protocol.base import printable
from playhall_protocol.codec import plain, unpack
from playhall_protocol.errors import Refused
from playhall_protocol.to_client import AnyState, Error, Prompt, Room, State, ToClient, Welcome

EXAMPLE_LENGTH = 200


def _excerpt(text: str) -> str:
    return printable(text if len(text) <= EXAMPLE_LENGTH else f"{text[:EXAMPLE_LENGTH]}…")


def _moves(prompt: Prompt) -> str:
    return _excerpt(json.dumps([plain(move) for move in prompt.moves]))


@dataclass(frozen=True)
class BotFrame:
    """A frame that the bot sent, which may be malformed."""

    shown: str
    type: object = None
    prompt: int | None = None  # the id of the prompt that it answers, if it is a move

    @classmethod
    def read(cls, frame: str | bytes) -> "BotFrame":
        try:
            data = unpack(frame)
        except Refused:
            return cls(f"It sent: {_excerpt(frame if isinstance(frame, str) else repr(frame))}")
        prompt = data.get("prompt") if data.get("type") == "move" else None
        shown = f"It sent: {_excerpt(frame if isinstance(frame, str) else repr(data))}"
        return cls(shown, data.get("type"), prompt if isinstance(prompt, int) else None)


class Observer:
    def __init__(self, code: str, clock: float) -> None:
        self.findings = Findings()
        self.progress = "It never connected."  # how far it got towards a seat
        self.answered: set[int] = set()  # the ids of prompts
        self.finished: set[str | None] = set()  # the ids of games whose result it was shown
        self.timeouts = 0  # times that its clock ran out
        self.resumed: bool | None = None  # None until its connection has been dropped
        self.awaiting_resume = False  # it has been dropped, and has yet to say hello again
        self.lost_seat = False  # it said hello again, but as another player or slot
        self._code, self._clock = code, clock
        self._connection: object = None  # the one that holds its seat
        self._welcome: Welcome | None = None
        self._room: Room | None = None
        self._prompts: dict[int, Prompt] = {}
        self._open_prompt: Prompt | None = None
        self._lost_prompt: int | None = None  # its answer was lost with the dropped connection
        self._excused: set[int] = set()  # prompts that do not count as missed

    @property
    def seated(self) -> bool:
        return self._connection is not None

    def on_open(self) -> None:
        self.progress = "It connected, but sent no `hello` that the server accepted."

    def on_close(self, connection: object) -> None:
        if connection is self._connection:
            self._connection = self._open_prompt = None

    def should_drop(self, sent: BotFrame) -> bool:
        """Return whether to drop the connection now. It is dropped once, losing a move."""
        answering = self._open_prompt is not None and sent.prompt == self._open_prompt.id
        if self.resumed is not None or not (answering and self.answered):
            return False
        self.resumed, self.awaiting_resume, self._lost_prompt = False, True, sent.prompt
        self.on_close(self._connection)
        return True

    def on_message(self, connection: object, message: ToClient, request: BotFrame | None) -> None:
        """Follow a server's message. `request` is the bot's frame that is being answered."""
        match message:
            case Welcome():
                self._on_welcome(message)
            case Room() if message.code != self._code:
                self.progress = "It created a room of its own, and did not join the check's."
            case Room():
                self._room = message
                if message.seat is not None:
                    self._connection = connection
                else:
                    self.progress = "It joined as a spectator."
                    self.on_close(connection)
            case State() if connection is self._connection:
                self._on_state(message, request)

    def on_request_done(self, connection: object, sent: BotFrame) -> None:
        if sent.type == "leave":
            self.on_close(connection)

    def on_refusal(self, sent: BotFrame, error: Error) -> None:
        example = [sent.shown, f"The server said: {_excerpt(error.message)}"]
        prompt = None if sent.prompt is None else self._prompts.get(sent.prompt)
        if error.code == "stale_prompt" and prompt:
            if prompt.id in self.answered:
                self.findings.note(Problem.RESENT_MOVE, *example)
            return  # otherwise it is late, and was judged when its clock ran out
        if self._open_prompt and sent.type == "move":
            self._excused.add(self._open_prompt.id)  # one mistake is one fault
        if error.code == "stale_prompt":
            given = [f"Its open prompt was {self._open_prompt.id}."] if self._open_prompt else []
            self.findings.note(Problem.WRONG_PROMPT, *example, *given)
        elif error.code == "illegal_move" and prompt:
            self.findings.note(Problem.ILLEGAL_MOVE, *example, f"It could play: {_moves(prompt)}")
        elif error.code in ("bad_message", "unsupported_protocol"):
            self.findings.note(Problem.MALFORMED_FRAME, *example)
        elif sent.type == "entropy":
            pass  # the check deals at once, so an honest share may come too late
        elif not (sent.type == "join" and self.resumed is not None):  # that is judged as a resume
            self.findings.note(Problem.REFUSED_REQUEST, *example)

    def _on_welcome(self, welcome: Welcome) -> None:
        self.progress = "It said `hello`, but did not join the room."
        before, self._welcome = self._welcome, welcome
        if not self.awaiting_resume or before is None:
            return
        self.awaiting_resume, self.resumed = False, welcome.room is not None
        if not self.resumed:
            self.lost_seat = True
            known = welcome.player == before.player
            cause = "another `slot`" if known else "no `token`, so it became a new player"
            self.findings.note(Problem.LOST_SEAT, f"Its second `hello` had {cause}.")

    def _on_state(self, state: AnyState, request: BotFrame | None) -> None:
        was, now = self._open_prompt, state.prompt
        if was and not state.full and (now is None or now.id != was.id):
            if request and request.prompt == was.id:
                self.answered.add(was.id)
            else:
                self._timed_out(was)
        self._open_prompt = now
        if now:
            self._prompts[now.id] = now
            if state.full and (now.ms_left or 0) < 1000 * self._clock / 2:
                self._excused.add(now.id)  # most of its time went while it was away
        if state.result and self._room:
            self.finished.add(self._room.game_id)

    def _timed_out(self, prompt: Prompt) -> None:
        self.timeouts += 1
        if prompt.id not in self._excused:
            self.findings.note(
                Problem.LOST_MOVE if prompt.id == self._lost_prompt else Problem.MISSED_PROMPT,
                f"Prompt {prompt.id} had no answer in {self._clock:g} s.",
                f"It could play: {_moves(prompt)}",
            )
