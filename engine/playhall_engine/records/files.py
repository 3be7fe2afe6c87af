"""Reading files of records: JSON Lines, pretty-printed objects or an array, gzipped or not."""

import gzip
import io
import json
import re
import zlib
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice

from pydantic import ValidationError

from playhall_engine.game import Game
from playhall_engine.installed import find_game
from playhall_protocol.base import Wire
from playhall_protocol.errors import Refused, explain, quoted
from playhall_protocol.records import FORMAT, Record

MAX_UNPACKED_BYTES = 256 * 2**20  # of a gzip file, which may be a thousandth of that

_GZIP_MAGIC = b"\x1f\x8b"
_GZIP_FAULTS = EOFError, gzip.BadGzipFile, zlib.error
# What may lie between two records: the punctuation of an array, or a joined file's byte-order mark.
_SEPARATOR = re.compile(r"(\s*\])?[\s\ufeff,]*(\[\s*(?=\{))?")
_ARRAY_START = re.compile(r"\s*\[\s*\{")
_CUT_END = re.compile(r"(\\x..)*\s*")  # nothing, or the first bytes of a character
_DECODER = json.JSONDecoder()


class BadRecord(Refused):
    """A fault in a record. `move` is the index of the move at fault, if there is one."""

    def __init__(self, message: str, code: str = "bad_record", move: int | None = None) -> None:
        super().__init__(code, message)
        self.move = move


class BadFile(BadRecord):
    """A fault in a whole file, which is then the only one reported."""


@dataclass(frozen=True)
class FileEntry:
    """One game of a file: its record, or why it could not be read.

    A game with a malformed move has both. The record then stops before that move, so that a
    replay can tell whether an illegal one came first.
    """

    line: int
    record: Record | None = None
    fault: BadRecord | None = None


def read_records(content: bytes) -> Iterator[FileEntry]:
    """Yield every game in a file's bytes, in order. A damaged line does not hide the others."""
    gzip_fault = None
    if content.startswith(_GZIP_MAGIC):
        if _unpacks_past_limit(content):
            limit = f"the limit of {MAX_UNPACKED_BYTES // 2**20} MiB"
            yield FileEntry(1, fault=BadFile(f"this gzip file unpacks to more than {limit}"))
            return
        content, gzip_fault = _gunzip(content)
    # An undecodable byte becomes an escape that JSON refuses, so it spoils only its own record.
    encoding = json.detect_encoding(content)
    text = io.TextIOWrapper(io.BytesIO(content), encoding, errors="backslashreplace").read()
    if not gzip_fault and _is_something_else(text):
        yield FileEntry(1, fault=BadFile("this is not a text file of records, plain or gzipped"))
        return
    last_line, entry = text.count("\n") + 1, None
    for entry in _parse(text):
        if not (gzip_fault and entry.fault and entry.line == last_line):  # the cut explains it
            yield entry
    if gzip_fault:
        yield FileEntry(last_line, fault=gzip_fault)
    elif entry and entry.record and _ARRAY_START.match(text) and text.rstrip()[-1] != "]":
        yield FileEntry(
            last_line, fault=BadRecord("the array is cut short: its closing ] is missing")
        )


def check_format(version: object) -> None:
    if type(version) is not int:
        raise BadRecord(f"format: should be an integer, not {quoted(version)}")
    if version != FORMAT:
        raise BadRecord(f"this version reads format {FORMAT}, not {quoted(version)}")


def _is_something_else(text: str) -> bool:
    """Return whether a text is another kind of file, and not one of damaged records."""
    start = _SEPARATOR.match(text)
    if start is None or start.end() == len(text):
        return False
    if text[start.end()] != "{":  # such as a manual, which may quote parts of records
        return not any(entry.record for entry in _parse(text))
    return '"game"' not in text and len(list(islice(_parse(text), 2))) > 1


def _unpacks_past_limit(content: bytes) -> bool:
    """Measure a gzip file without keeping what it holds. Damage is left for `_gunzip` to report."""
    with suppress(*_GZIP_FAULTS), gzip.open(io.BytesIO(content)) as file:
        return file.seek(MAX_UNPACKED_BYTES + 1) > MAX_UNPACKED_BYTES
    return False


def _gunzip(content: bytes) -> tuple[bytes, BadRecord | None]:
    """Return the bytes that can be unpacked, and the fault that stopped the rest."""
    unpacked, fault = io.BytesIO(), None
    try:
        with gzip.open(io.BytesIO(content)) as file:
            unpacked.writelines(iter(file.read1, b""))
    except _GZIP_FAULTS as error:
        fault = BadRecord(f"the gzip file is truncated or damaged: {error}")
    return unpacked.getvalue(), fault


def _parse(text: str, first_line: int = 1, *, is_block: bool = False) -> Iterator[FileEntry]:
    """Yield the records in `text`. From the first damage on, each block is parsed by itself."""
    line, start, end = first_line, 0, 0
    while (separator := _SEPARATOR.match(text, end)) and separator.end() < len(text):
        line, start = line + text.count("\n", start, separator.end()), separator.end()
        try:
            if text[start] != "{":
                found = text[start : start + 80].partition("\n")[0]
                raise ValueError(f"expected a record, found {quoted(found)}")
            data, end = _DECODER.raw_decode(text, start)
        except (ValueError, RecursionError) as error:
            if is_block:
                yield FileEntry(line, fault=BadRecord(_cause(error, first_line)))
                return
            column = start - text.rfind("\n", 0, start) - 1
            for offset, block in _blocks(" " * column + text[start:]):
                yield from _parse(block, line + offset, is_block=True)
            return
        yield _entry(line, data)


def _blocks(text: str) -> Iterator[tuple[int, str]]:
    """Yield each line with its index. A lone { and the lines indented under it are one block."""
    lines, start = text.split("\n"), 0
    while start < len(lines):
        end = start + 1
        if lines[start].strip() == "{":
            indent = lines[start].index("{")
            while end < len(lines) and lines[end][indent : indent + 1] in ("", " ", "\t", "}"):
                end += 1
        yield start, "\n".join(lines[start:end])
        start = end


def _cause(error: ValueError | RecursionError, first_line: int) -> str:
    if isinstance(error, RecursionError):
        return "the record is nested too deeply"
    if not isinstance(error, json.JSONDecodeError):
        return str(error).partition(";")[0]
    if _CUT_END.fullmatch(error.doc, error.pos) or error.msg.startswith("Unterminated"):
        return "the record is cut short"
    place = f"line {first_line + error.lineno - 1}, column {error.colno}"
    if error.doc.startswith("\\x", error.pos):
        return f"not UTF-8 text at {place}; save the file as UTF-8"
    return f"not valid JSON at {place}: {error.msg}"


def _entry(line: int, data: dict[str, object]) -> FileEntry:
    fields = {key: value for key, value in data.items() if value is not None}
    listed = fields.pop("moves", [])
    try:
        record = _header(fields)
        if not isinstance(listed, list):
            raise BadRecord(f"moves: should be a list, not {quoted(listed)}")
        game = find_game(record.game)
    except Refused as refusal:
        return FileEntry(line, fault=BadRecord(refusal.message, refusal.code))
    moves = []
    for index, pair in enumerate(listed):
        try:
            moves.append(_seat_and_move(game, pair))
        except Refused as refusal:
            malformed = BadRecord(refusal.message, refusal.code, index)
            start = record.model_copy(update={"moves": tuple(moves), "result": None})
            return FileEntry(line, start, malformed)
    return FileEntry(line, record.model_copy(update={"moves": tuple(moves)}))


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
    """Accept a bare name or a missing one, since players do not affect the game."""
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
