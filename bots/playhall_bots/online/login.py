"""Connecting a bot's process to a server, with a saved identity if it has one."""

import contextlib
from collections.abc import AsyncIterator
from dataclasses import dataclass
from pathlib import Path

from filelock import AsyncFileLock, Timeout

from playhall_clients.client import Client, connect
from playhall_protocol.errors import PlayhallError, Refused
from playhall_protocol.text_files import read_secret, write_secret

LOCK_SECONDS = 30


@dataclass(frozen=True)
class BotLogin:
    """How to log in. `proxy` and `password` are as for `connect`; `token_file` keeps the token."""

    url: str
    proxy: str | bool = False
    password: str | None = None
    token_file: Path | None = None

    @contextlib.asynccontextmanager
    async def connect(
        self, name: str, slot: str = "", *, rename: bool, words: bool = False
    ) -> AsyncIterator[Client]:
        """Connect as a bot. A player who already has a name keeps it, unless `rename`.

        With `words`, its seat is told `turn.channels`.
        """
        async with contextlib.AsyncExitStack() as stack:
            async with self._token() as token:
                hello = connect(
                    self.url,
                    name=name if rename or not token else None,
                    token=token,
                    slot=slot,
                    bot=True,
                    words=words,
                    password=self.password,
                    proxy=self.proxy,
                )
                try:
                    client = await stack.enter_async_context(hello)
                except Refused as refusal:
                    if refusal.code != "bad_token":
                        raise
                    raise PlayhallError(
                        f"the server does not know the token in {self.token_file}; "
                        "delete the file to start as a new player"
                    ) from None
                if self.token_file and not token:
                    write_secret(self.token_file, client.welcome.token)
            yield client

    @contextlib.asynccontextmanager
    async def _token(self) -> AsyncIterator[str | None]:
        """Yield the saved token. Until there is one, a lock makes other processes wait for it."""
        path = self.token_file
        if path is None or (token := read_secret(path)):
            yield token if path else None
            return
        lock = AsyncFileLock(f"{path}.lock", timeout=LOCK_SECONDS)
        try:
            await lock.acquire()
        except Timeout:
            raise PlayhallError(f"another bot is still making the identity in {path}") from None
        except OSError as error:
            raise PlayhallError(f"cannot write {path}: {error.strerror}") from None
        try:
            yield read_secret(path) or None
        finally:
            await lock.release()
