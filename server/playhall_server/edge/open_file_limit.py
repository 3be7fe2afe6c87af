"""Refusing connections before the process reaches its limit of open files."""

import logging
import os
import sys
import time

log = logging.getLogger(__name__)

SPARE = 40  # for the database, the bots' workers, and refusals themselves
LOG_EVERY_SECONDS = 60


class OpenFileLimit:
    def __init__(self) -> None:
        self._logged_at = -float("inf")

    def shortage(self) -> str | None:
        """Return the reason to refuse a new socket, if the limit is near."""
        if sys.platform == "win32":
            return None
        import resource

        limit = resource.getrlimit(resource.RLIMIT_NOFILE)[0]
        if limit == resource.RLIM_INFINITY or _lowest_free_descriptor(limit) < limit - SPARE:
            return None
        cause = f"the server is near its limit of {limit} open files"
        if time.monotonic() > self._logged_at + LOG_EVERY_SECONDS:
            self._logged_at = time.monotonic()
            details = {"cause": f"{cause}; raise it with ulimit -n"}
            log.error("out of file descriptors; refusing connections", extra=details)
        return cause


def _lowest_free_descriptor(limit: int) -> int:
    """Return the number that a new file would get, which tells how many are in use."""
    try:
        descriptor = os.open(os.devnull, os.O_RDONLY)
    except OSError:
        return limit
    os.close(descriptor)
    return descriptor
