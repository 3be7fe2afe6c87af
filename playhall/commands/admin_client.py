"""Sends an operator's commands to a server, and shows the answers."""

import asyncio
from pathlib import Path

from pydantic import ValidationError
from rich.cells import cell_len
from websockets.exceptions import ConnectionClosed

from playhall_clients.address import socket_url
from playhall_clients.handshake import Disconnected, open_socket
from playhall_protocol.admin import Report
from playhall_protocol.base import printable
from playhall_protocol.codec import decode_message, encode_request
from playhall_protocol.errors import PlayhallError, Refused, explain
from playhall_protocol.text_files import read_text
from playhall_protocol.to_client import Error, Records
from playhall_protocol.to_server import Admin
from playhall_server.operations.settings import load_settings

ANSWER_SECONDS = 30


class AdminClient:
    def __init__(self, url: str, key_file: Path | None) -> None:
        self._url = socket_url(url)
        self._key = read_text(key_file or load_settings({}).admin_key_file).strip()

    def report(self, command: str, argument: str | None) -> None:
        report = asyncio.run(self._ask(command, argument))
        assert isinstance(report, Report)
        rows = [list(map(printable, row)) for row in [report.columns, *report.rows]]
        widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
        for row in rows if report.rows else ():
            padded = zip(row, widths, strict=True)
            print(
                "  ".join(cell + " " * (width - cell_len(cell)) for cell, width in padded).rstrip()
            )
        print(printable(report.text))

    def export(self, file: Path) -> None:
        """Save every record to `file`, which appears only once it is whole."""
        if file.exists():
            raise PlayhallError(f"{file} already exists; name a new file")
        partial, games, after = file.with_name(f"{file.name}.partial"), 0, None
        try:
            with partial.open("w", encoding="utf-8") as out:
                while True:
                    page = asyncio.run(self._ask("export", after))
                    assert isinstance(page, Records)
                    out.writelines(f"{line}\n" for line in page.lines)
                    games, after = games + len(page.lines), page.next
                    if after is None:
                        break
            partial.replace(file)
        except OSError as error:
            raise PlayhallError(f"cannot write {file}: {error.strerror}") from None
        finally:
            partial.unlink(missing_ok=True)
        print(f"Games saved to {file}: {games}.")

    async def _ask(self, command: str, argument: str | None) -> Report | Records:
        """Send one command on a new connection, since one without a `hello` is soon closed."""
        try:
            fields = {"key": self._key, "command": command, "argument": argument}
            request = Admin.model_validate(fields)
        except ValidationError as error:
            raise PlayhallError(explain(error)) from None
        try:
            async with await open_socket(self._url) as socket, asyncio.timeout(ANSWER_SECONDS):
                await socket.send(encode_request(request, "msgpack"))
                while True:
                    match decode_message(await socket.recv()):
                        case Report() | Records() as answer:
                            return answer
                        case Error(code=code, message=message):
                            raise Refused(code, printable(message))
        except (ConnectionClosed, TimeoutError):
            raise Disconnected(
                f"{self._url} did not answer; see its log for what was done"
            ) from None
