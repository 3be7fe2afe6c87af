"""Stores changes in batches, and holds back all output until what came before it is stored."""

import asyncio
import logging
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from functools import partial
from operator import countOf

from playhall_protocol.base import Wire
from playhall_protocol.codec import encode
from playhall_protocol.errors import Refused
from playhall_protocol.to_client import Error, Ok
from playhall_server.connections.group_commit import GroupCommit
from playhall_server.connections.peer import CLOSE_RESTART, Peer
from playhall_server.operations.metrics import Metrics
from playhall_server.storage.store import OutcomeUnknown, Store, StoreError
from playhall_server.storage.writes import AppendEntry, AppendMove, TrimLog, Write

log = logging.getLogger(__name__)

RETRY_SECONDS = 1.0
_PROBE_BYTES = 64 * 1024  # more than the file is likely to have free inside it


@dataclass(slots=True)
class _Batch:
    writes: list[Write] = field(default_factory=list)
    output: list[Callable[[], None]] = field(default_factory=list)
    requests: list[tuple[Peer, int | None]] = field(default_factory=list)
    undo: dict[Hashable, Callable[[], None]] = field(default_factory=dict)


def _write_all(frames: list[tuple[Peer, bytes]]) -> None:
    for peer, frame in frames:
        peer.write(frame, peer.encoding)


class Journal:
    def __init__(self, store: Store, metrics: Metrics, on_bad_room: Callable[[str], None]) -> None:
        """`on_bad_room` is called with the code of a room whose changes can never be stored."""
        self._on_bad_room = on_bad_room
        self._store = store
        self._metrics = metrics
        self._batch = _Batch()
        self._group_commit = GroupCommit()
        self._committer: asyncio.Task[None] | None = None
        self.trouble: str | None = None  # why the last commit failed, if it did

    def write(self, write: Write) -> None:
        self._batch.writes.append(write)
        if self._committer is None:
            # It starts on the loop's next turn, so this turn's changes share one commit.
            self._committer = asyncio.create_task(self._commit_all())

    def on_failure(self, subject: Hashable, undo: Callable[[], None]) -> None:
        """Register how to undo `subject` if the batch fails. The first call in a batch counts."""
        if self._committer is not None:
            self._batch.undo.setdefault(subject, undo)

    def once_stored(self, action: Callable[[], None]) -> None:
        """Run `action` once all that has been written is stored, or never if that fails."""
        if self._committer is None:
            action()
        else:
            self._batch.output.append(action)

    def send_frame(self, peer: Peer, frame: bytes) -> None:
        self.once_stored(partial(peer.write, frame, peer.encoding))

    def send_frames(self, frames: list[tuple[Peer, bytes]]) -> None:
        """Send frames to peers that have said hello, and whose encoding is therefore fixed."""
        self.once_stored(partial(_write_all, frames))

    def send(self, peer: Peer, message: Wire) -> None:
        self.send_frame(peer, encode(message, peer.encoding))

    def close(self, peer: Peer, code: int, reason: str) -> None:
        self.once_stored(partial(peer.close, code, reason))

    def answer(self, peer: Peer, request_id: int | None, refusal: Refused | None = None) -> None:
        """Give a request its one `ok` or `error`."""
        if self._committer is not None:
            self._batch.requests.append((peer, request_id))
        if refusal is not None:
            self._metrics.refusals.labels(refusal.code).inc()
            self.send(peer, Error(id=request_id, code=refusal.code, message=refusal.message))
        elif request_id is not None:
            self.send(peer, Ok(id=request_id))

    async def flushed(self) -> None:
        """Wait until all that is held now has been sent or has failed."""
        done = asyncio.Event()
        self.once_stored(done.set)
        self.on_failure(done, done.set)
        await done.wait()

    async def store(self, *writes: Write) -> None:
        """Wait until these writes and all earlier ones are stored, or raise `Refused`."""
        for write in writes:
            self.write(write)
        succeeded = asyncio.Event()
        self.once_stored(succeeded.set)
        await self.flushed()
        if not succeeded.is_set():
            raise Refused("unavailable", "the server cannot store that now; try again shortly")

    async def settled(self) -> None:
        """Wait until nothing is held."""
        while self._committer is not None:
            await asyncio.wait([self._committer])

    async def watch_for_recovery(self) -> None:
        """Probe a failed store, since a load balancer sends an unhealthy server no requests."""
        while True:
            await asyncio.sleep(RETRY_SECONDS)
            if self.trouble:
                self.write(AppendEntry(room="", position=0, body=" " * _PROBE_BYTES))
                self.write(TrimLog(room="", before=1))

    async def _commit_all(self) -> None:
        try:
            while self._batch.writes or self._batch.output:
                if self._batch.writes:
                    await self._group_commit.wait()
                batch, self._batch = self._batch, _Batch()
                try:
                    await self._commit(batch.writes)
                except StoreError as error:
                    # What came meanwhile was built on the failed changes, so it fails too.
                    self._fail([batch, self._batch], error)
                    return
                except Exception:
                    self._fail_unexpectedly(batch)
                    return
                for action in batch.output:
                    try:
                        action()
                    except Exception:  # the rest is stored, and must still be heard
                        log.exception("sending failed")
        finally:
            self._batch = _Batch()
            self._committer = None

    async def _commit(self, writes: list[Write]) -> None:
        if not writes:
            return
        self._group_commit.note_commit(writes)
        with self._metrics.commit_seconds.time():
            await self._store.commit(writes)
        self._metrics.moves.inc(countOf(map(type, writes), AppendMove))
        if self.trouble:
            self.trouble = None
            log.warning("storage works again")

    def _fail_unexpectedly(self, batch: _Batch) -> None:
        """Fail a batch that raised. If it changed only one room, report that room as the cause."""
        log.exception("a commit failed")
        self._fail([batch, self._batch], StoreError("hit a fault while storing"))
        rooms = {
            write.room for write in batch.writes if isinstance(write, AppendEntry | AppendMove)
        }
        if len(rooms) == 1:
            asyncio.get_running_loop().call_soon(self._on_bad_room, rooms.pop())

    def _fail(self, batches: list[_Batch], error: StoreError) -> None:
        self._metrics.failed_commits.inc()
        if not self.trouble:
            log.error("storage failed; refusing changes", extra={"cause": str(error)})
        self.trouble = f"the server {error}"
        for batch in reversed(batches):
            for undo in reversed(list(batch.undo.values())):
                undo()
        message = f"the server {error}. Nothing changed; try again shortly"
        for batch in batches:
            for peer, request_id in batch.requests:
                if isinstance(error, OutcomeUnknown):
                    # No answer would be sure to be true. It resumes, and sees what was stored.
                    peer.close(CLOSE_RESTART, "the server lost its database; reconnecting")
                    continue
                refusal = Error(id=request_id, code="unavailable", message=message)
                peer.write(encode(refusal, peer.encoding), peer.encoding)
