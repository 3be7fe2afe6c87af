"""Logging, with one line for each event: readable on a terminal, and JSON elsewhere.

Details go in `extra`, and are written as JSON values, so no text can break or forge a line.
"""

import json
import logging
import re
import sys
import traceback
from datetime import UTC, datetime

from playhall_server.operations.settings import Settings

_STANDARD = {*vars(logging.makeLogRecord({})), "message", "taskName", "websocket"}
# Where every invalid model raises. The fault is in the code that built it.
_IN_A_MODEL = re.compile(r"pydantic.main\.py$")


class _Formatter(logging.Formatter):
    def __init__(self, *, as_json: bool) -> None:
        super().__init__()
        self._as_json = as_json

    def format(self, record: logging.LogRecord) -> str:
        details = {key: value for key, value in vars(record).items() if key not in _STANDARD}
        if record.exc_info and (error := record.exc_info[1]):
            # The type and the place, but not the text, which could quote a hand or a token.
            details["error"] = type(error).__name__
            frames = traceback.extract_tb(error.__traceback__)
            for frame in [one for one in frames if not _IN_A_MODEL.search(one.filename)][-1:]:
                details["at"] = f"{frame.filename}:{frame.lineno}"
        moment = datetime.fromtimestamp(record.created, UTC)
        level, event = record.levelname.lower(), record.getMessage()
        if self._as_json:
            time = moment.isoformat(timespec="milliseconds")
            return json.dumps(
                {"time": time, "level": level, "event": event, **details}, default=str
            )
        pairs = (f"{key}={json.dumps(value, default=str)}" for key, value in details.items())
        escaped = json.dumps(event)[1:-1]
        return " ".join([f"{moment.astimezone():%H:%M:%S}", f"{level:<7}", escaped, *pairs])


def configure_logging(settings: Settings) -> None:
    automatic = settings.log_format == "auto" and not sys.stderr.isatty()
    handler = logging.StreamHandler()
    handler.setFormatter(_Formatter(as_json=automatic or settings.log_format == "json"))
    logging.basicConfig(level=settings.log_level.upper(), handlers=[handler], force=True)
    logging.raiseExceptions = False  # a full disk under the log must not add to the trouble
    # It logs every scanner's bad handshake, and at debug level whole frames, tokens included.
    logging.getLogger("websockets").setLevel(logging.CRITICAL)
    logging.getLogger("asyncpg").setLevel(logging.ERROR)  # an outage is reported once, by the node
