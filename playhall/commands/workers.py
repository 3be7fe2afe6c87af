"""`playhall workers`."""

from pathlib import Path
from typing import Annotated

from typer import Option


def workers(
    key_file: Annotated[Path, Option(help="The server's bot key.")],
    url: Annotated[
        str, Option(help="The server: its page's address or its socket's.")
    ] = "http://127.0.0.1:8765",
) -> None:
    """Run the built-in bots for a server that has --no-bots."""
    from playhall_bots.online.process import run_until_stopped
    from playhall_bots.online.supervisor import supervise_workers
    from playhall_clients.address import socket_url
    from playhall_protocol.text_files import read_text
    from playhall_server.operations.logs import configure_logging
    from playhall_server.operations.settings import load_settings

    read_text(key_file)  # a missing key is told once, and not by every worker for ever
    configure_logging(load_settings({}))
    run_until_stopped(supervise_workers(socket_url(url), key_file))
