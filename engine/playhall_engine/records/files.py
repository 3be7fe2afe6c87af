"""Reading files of records, however they were saved and whatever has damaged them since."""

import gzip
import io
import json
import re
import zlib
from collections.abc import Iterator
from dataclasses import dataclass

from pydantic import ValidationError

from playhall_engine.game import Game
from playhall_engine.installed import find_game
from playhall_protocol.base import Wire
from playhall_protocol.errors import Refused, explain, quoted
from playhall_protocol.records import FORMAT, Record

_GZIP_MAGIC = b"\x1f\x8b"
# Joined files leave a byte-order mark between records, and DOS tools end with a Ctrl-Z.
_GAP = re.compile(r"[\s\ufeff\x1a,]*")
_ARRAY_START = re.compile(r"\[\s*(?=\{)")
# Where to read on after damage: at what opens a record, or at a line that continues nothing.
_NEXT_RECORD = re.compile(
    rf"""\{{\s*"(?:format|game)"\s*:
       | ^[ \t]*\{{\s*"(?:{"|".join(Record.model_fields)})"\s*:
       | ^[^\s}}\]",]""",
    re.MULTILINE | re.VERBOSE,
)


class BadRecord(Refused):
    """`move` is the index of the malformed or illegal move, or None for any other fault."""

    def __init__(self, message: str, code: str = "bad_record", move: int | None = None) -> None:
        super().__init__(code, message)
        self.move = move


@dataclass(frozen=True)
class Entry:
    """One game of a file: its record, or why it could not be read.

    A game with a malformed move has both. The record then stops before that move, so that a
    replay can tell whether an illegal one came first.
    """

    line: int
    record: Record | None = None
    fault: BadRecord | None = None


def read_records(content: bytes) -> Iterator[Entry]:
    """Every game in a file's bytes, in order. A damaged one does not hide those after it."""
    content, gzip_fault = _gunzip(content) if content.startswith(_GZIP_MAGIC) else (content, None)
    text = content.decode(json.detect_encoding(content), errors="replace")
    if "\0" in text and '"game"' not in text:
        yield Entry(1, fault=BadRecord("this is not a text file of records, plain or gzipped"))
        return
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    for line, value in _values(text, cut_short=gzip_fault is not None):
        yield Entry(line, fault=value) if isinstance(value, BadRecord) else _entry(line, value)
    if gzip_fault:
        yield Entry(text.count("\n") + 1, fault=gzip_fault)


def check_format(version: object) -> None:
    if type(version) is not int:
        raise BadRecord(f"format: should be an integer, not {quoted(version)}")
    if version != FORMAT:
        raise BadRecord(f"this version reads format {FORMAT}, not {quoted(version)}")


def _gunzip(content: bytes) -> tuple[bytes, BadRecord | None]:
    """As much as can be unpacked, and why that is not all."""
    unpacked = bytearray()
    try:
        with gzip.GzipFile(fileobj=io.BytesIO(content)) as file:
            while chunk := file.read1():
                unpacked += chunk
    except EOFError:
        return bytes(unpacked), BadRecord("the gzip file is truncated; the rest of it is lost")
    except (gzip.BadGzipFile, zlib.error) as error:
        return bytes(unpacked), BadRecord(f"the gzip file is damaged: {error}")
    return bytes(unpacked), None


def _values(text: str, *, cut_short: bool) -> Iterator[tuple[int, object]]:
    """Each top-level JSON value or fault, with its first line. An array of objects is opened.

    If the text is known to be `cut_short`, the caller reports the damage at its end.
    """
    decoder = json.JSONDecoder()
    line, counted, position = 1, 0, 0
    in_array = damaged = False
    while gap := _GAP.match(text, position):
        start = gap.end()
        line, counted = line + text.count("\n", counted, start), start
        if start == len(text):
            break
        if opening := _ARRAY_START.match(text, start):
            in_array, position = True, opening.end()
        elif in_array and text[start] == "]":
            in_array, position = False, start + 1
        else:
            try:
                if text[start] != "{":
                    raise ValueError(f"expected a record, found {_excerpt(text, start)}")
                value, position = decoder.raw_decode(text, start)
            except (ValueError, RecursionError) as error:
                following = _NEXT_RECORD.search(text, start + 1)
                position = following.start() if following else len(text)
                value, damaged = BadRecord(_cause(error, text, position)), True
                if cut_short and not following:
                    break
            yield line, value
    if in_array and not damaged and not cut_short:
        yield line, BadRecord("the array of records is cut short: its closing ] is missing")


def _excerpt(text: str, start: int) -> str:
    return quoted(text[start : start + 80].partition("\n")[0])


def _cause(error: ValueError | RecursionError, text: str, end: int) -> str:
    if isinstance(error, RecursionError):
        return "the record is nested too deeply"
    if not isinstance(error, json.JSONDecodeError):
        return str(error).partition(";")[0]
    if not text[error.pos : end].strip() or error.msg.startswith("Unterminated"):
        return "the record is cut short"
    return f"not valid JSON at line {error.lineno}, column {error.colno}: {error.msg}"


def _entry(line: int, data: object) -> Entry:
    assert isinstance(data, dict)
    fields = {key: value for key, value in data.items() if value is not None}
    listed = fields.pop("moves", [])
    try:
        record = _header(fields)
        if not isinstance(listed, list):
            raise BadRecord(f"moves: should be a list, not {quoted(listed)}")
        game = find_game(record.game)
    except Refused as refusal:
        return Entry(line, fault=BadRecord(refusal.message, refusal.code))
    moves = []
    for index, pair in enumerate(listed):
        try:
            moves.append(_seat_and_move(game, pair))
        except Refused as refusal:
            malformed = BadRecord(refusal.message, refusal.code, index)
            start = record.model_copy(update={"moves": tuple(moves), "result": None})
            return Entry(line, start, malformed)
    return Entry(line, record.model_copy(update={"moves": tuple(moves)}))


def _header(fields: dict[str, object]) -> Record:
    # Checked first, because another format may well have other fields.
    check_format(fields.get("format", FORMAT))
    if isinstance(players := fields.get("players"), list):
        fields["players"] = [_with_name(player) for player in players]
    try:
        return Record.model_validate(fields)
    except ValidationError as error:
        code = "bad_rules" if error.errors()[0]["loc"][:1] == ("rules",) else "bad_record"
        raise BadRecord(explain(error), code) from None


def _with_name(player: object) -> object:
    """Players do not affect the game, so a bare name will do, and so will none."""
    if isinstance(player, dict):
        return {**player, "name": player.get("name") or ""}
    return {"name": player or ""} if isinstance(player, str | None) else player


def _seat_and_move(game: Game, pair: object) -> tuple[int, Wire]:
    if not isinstance(pair, list) or len(pair) != 2:
        raise Refused("bad_message", f"should be [seat, move], not {quoted(pair)}")
    seat, move = pair
    if type(seat) is not int or not 0 <= seat < 2**31:
        raise Refused("bad_message", f"the seat should be a number from 0, not {quoted(seat)}")
    return seat, game.parse_move(move)
