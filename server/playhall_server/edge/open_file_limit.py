"""Refusing connections before the process reaches its limit of open files."""

import logging
import sys
import time

from websockets.asyncio.server import ServerConnection

log = logging.getLogger(__name__)

SPARE = 40  # for the database, the bots' workers, and refusals themselves
LOG_EVERY_SECONDS = 60


class OpenFileLimit:
    def __init__(self) -> None:
        self._logged_at = -float("inf")

    def shortage(self, socket: ServerConnection) -> str | None:
        """Return the reason to refuse a new socket, if the limit is near."""
        if sys.platform == "win32":
            return None
        import resource

        # A new socket gets the lowest free descriptor, so its number tells how many are in use.
        limit = resource.getrlimit(resource.RLIMIT_NOFILE)[0]
        raw = socket.transport.get_extra_info("socket")
        if raw is None or limit == resource.RLIM_INFINITY or raw.fileno() < limit - SPARE:
            return None
        cause = f"the server is near its limit of {limit} open files"
        if time.monotonic() > self._logged_at + LOG_EVERY_SECONDS:
            self._logged_at = time.monotonic()
            details = {"cause": f"{cause}; raise it with ulimit -n"}
            log.error("out of file descriptors; refusing connections", extra=details)
        return cause
