"""Verifying one record, and the line of JSON that reports it."""

import json
from dataclasses import dataclass, field

from pydantic import JsonValue

from playhall_engine.records.files import BadRecord, FileEntry
from playhall_engine.records.outcome import decide
from playhall_engine.records.replay import Replay, Step
from playhall_protocol.codec import plain
from playhall_protocol.finished_games import Analysis
from playhall_protocol.outcome import Outcome


@dataclass
class Verdict:
    """What a review found in the record that starts on `line`."""

    line: int
    fault: BadRecord | None
    replay: Replay | None = None  # after the last legal move; None if it could not be dealt
    steps: list[Step] = field(default_factory=list)
    analysis: Analysis | None = None
    forecasts: list[JsonValue] | None = None
    no_forecasts: str | None = None  # why the bot that was asked for gave none

    def outcome(self) -> Outcome | None:
        """Return the outcome of a valid game that has ended."""
        assert self.replay is not None
        record, engine = self.replay.record, self.replay.engine
        if not (engine.result or record.aborted):
            return None
        played = record.model_copy(update={"result": engine.result})  # a file may leave it out
        return record.outcome or decide(played, engine.sides(), {})

    def complaint(self, first_move: int = 1) -> str:
        """Return the fault and where it is. People count moves from 1, and the JSON from 0."""
        assert self.fault is not None
        move = "" if self.fault.move is None else f", move {self.fault.move + first_move}"
        return f"line {self.line}{move}: {self.fault}"

    def as_json(self) -> str:
        return json.dumps(self._fields(), separators=(",", ":"))

    def _fields(self) -> dict[str, object]:
        if self.fault is not None:
            error = {"code": self.fault.code, "message": self.complaint(first_move=0)}
            return {"valid": False, "move": self.fault.move, "error": error, "line": self.line}
        assert self.replay is not None
        engine = self.replay.engine
        fields: dict[str, object] = {
            "valid": True,
            "table": plain(engine.table()),
            "privates": [plain(engine.private(seat)) for seat in range(engine.seats)],
            "result": plain(engine.result) if engine.result else None,
            "fair_deal": self.replay.fair_deal,
        }
        if outcome := self.outcome():
            fields["outcome"] = plain(outcome)
        if self.analysis:
            fields["analysis"] = plain(self.analysis)
        if self.no_forecasts is not None:
            return {**fields, "forecasts": None, "no_forecasts": self.no_forecasts}
        return fields if self.forecasts is None else {**fields, "forecasts": self.forecasts}


def judge(entry: FileEntry) -> Verdict:
    """Replay a record as far as its first fault."""
    verdict = Verdict(entry.line, entry.fault)
    if entry.record is not None:
        try:
            verdict.replay = Replay(entry.record)
            for step in verdict.replay.steps():
                verdict.steps.append(step)
        except BadRecord as earlier_fault:
            verdict.fault = earlier_fault
    return verdict
