"""The server's answers to an operator's commands."""

from typing import Literal

from pydantic import Field

from playhall_protocol.base import Wire

AdminCommand = Literal[
    "who", "rooms", "close", "announce", "unannounce", "ban", "unban", "erase", "export"
]


class Report(Wire):
    """The answer to `admin`: a sentence, and maybe a table."""

    type: Literal["report"] = "report"
    text: str
    columns: list[str] = Field(default_factory=list)
    rows: list[list[str]] = Field(default_factory=list)
