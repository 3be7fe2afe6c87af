"""The problems that the check can find in a bot, and how to fix each."""

from enum import Enum

from pydantic import BaseModel


class Problem(Enum):
    """Each value is a description and a fix. The name in lower case is the problem's code."""

    NEVER_JOINED = (
        "The bot never took a seat.",
        'Open a WebSocket at the address, which ends in /ws. Send {"type": "hello", "protocol": 1, '
        '"name": "Mine", "bot": true} and then {"type": "join", "room": "CODE"}.',
    )
    MALFORMED_FRAME = (
        "The bot sent a frame that the server could not read.",
        "Send one object with a `type` in each frame: JSON as text, or msgpack as binary, of up to "
        "16 KiB. Send only the protocol's fields, and numbers as numbers.",
    )
    REFUSED_REQUEST = (
        "The bot asked for something that it may not do.",
        "Say `hello` first and once only, then `join` with the room's code. After that a bot needs "
        "only `move`.",
    )
    ILLEGAL_MOVE = (
        "The bot made an illegal move.",
        "Send one of the latest state's `prompt.moves`, unchanged. It lists exactly what is legal.",
    )
    WRONG_PROMPT = (
        "The bot answered a prompt that it was never given.",
        "Put the state's `prompt.id` in the move's `prompt`. It is not `seq` or your own `id`.",
    )
    MISSED_PROMPT = (
        "The bot let its clock run out, so the server moved for it.",
        "Answer every state whose `prompt` is not null, within `prompt.ms_left`. Several seats may "
        "be prompted at once, and one seat several times in a row. For a slow bot, raise --clock.",
    )
    NO_RESUME = (
        "The bot did not come back after its connection was dropped.",
        "When the socket closes with any code but 4001 or 4002, connect again and send `hello` "
        "with the `token` from your `welcome`. The room and the whole state follow.",
    )
    LOST_SEAT = (
        "The bot came back after the drop, but not to its seat.",
        "Keep the `token` from your first `welcome`, and send it in the next `hello` with the same "
        "`slot`. There is no need to join again.",
    )
    LOST_MOVE = (
        "The bot resumed, but did not repeat the move that was lost with its connection.",
        "After each `welcome`, forget which prompts you have answered, and answer the one in the "
        "next state. Sending a move twice is safe.",
    )
    QUIT = (
        "The bot crashed, or went away in the middle of a game.",
        "Stay until a state has a `result`. Skip messages, fields and events that you do not know, "
        "and expect `prompt` to be null when it is not your turn.",
    )
    RESENT_MOVE = (
        "The bot answered a prompt more than once. That is harmless.",
        "To save the traffic, remember the last `prompt.id` that you answered on this connection.",
    )
    ONE_GAME = (
        "The bot left between games. That is allowed.",
        "To play a series, stay connected after a `result`: the host deals again in the same room.",
    )


REMARKS = (Problem.RESENT_MOVE, Problem.ONE_GAME)


class Finding(BaseModel):
    code: str
    count: int
    problem: str
    example: list[str]
    fix: str


class Findings:
    """Counts each problem, and keeps its first example."""

    def __init__(self) -> None:
        self._found: dict[Problem, Finding] = {}

    def note(self, problem: Problem, *example: str) -> None:
        description, fix = problem.value
        first = Finding(
            code=problem.name.lower(), count=0, problem=description, example=list(example), fix=fix
        )
        self._found.setdefault(problem, first).count += 1

    def faults(self) -> list[Finding]:
        return [finding for problem, finding in self._found.items() if problem not in REMARKS]

    def remarks(self) -> list[Finding]:
        return [finding for problem, finding in self._found.items() if problem in REMARKS]
