"""Messages between nodes, over Redis pub/sub.

Pub/sub drops messages without a word. So each node counts the packets that it sends to each other
node, in the packets and in its heartbeats, and a gap breaks all that the two had between them.
"""

import asyncio
import contextlib
import logging
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from typing import Any, Protocol

import msgpack
from redis.asyncio import Redis
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff
from redis.exceptions import AuthenticationError, RedisError, ResponseError

from playhall_protocol.errors import PlayhallError
from playhall_server.operations.tasks import not_cancelled
from playhall_server.operations.urls import Unreachable, without_password

log = logging.getLogger(__name__)

HEARTBEAT_SECONDS = 0.5
SILENCE_SECONDS = 3.0
RECONNECT_SECONDS = 0.2

Item = list[Any]  # its kind, and then its fields
_BROADCAST = 0  # no node has this number
_FAULTS = (RedisError, OSError)


class Listener(Protocol):
    def received(self, node: int, item: Item) -> None: ...

    def broken(self, node: int) -> None:
        """Handle the loss of a packet to or from `node`, or of its heartbeats."""


def connect(url: str) -> Redis:
    # No retries: a packet sent twice would be worse than one lost, which is noticed.
    return Redis.from_url(
        url,
        retry=Retry(NoBackoff(), 0),
        socket_timeout=SILENCE_SECONDS,
        socket_connect_timeout=SILENCE_SECONDS,
    )


async def check_reachable(url: str) -> None:
    name = without_password(url)
    try:
        async with connect(url) as redis:
            await redis.ping()
    except (ValueError, TypeError):  # their text could quote a part of the password
        raise PlayhallError("--bus should look like redis://:password@host:6379") from None
    except _FAULTS as error:
        fault = PlayhallError if isinstance(error, AuthenticationError) else Unreachable
        raise fault(f"cannot reach the bus {name}: {error}") from None


class Bus:
    def __init__(
        self, url: str, cluster: str, node: int, heartbeat_item: Callable[[], Item]
    ) -> None:
        """`heartbeat_item` returns an item to send with each heartbeat."""
        self._url = url
        self._prefix = f"playhall:{cluster}:"
        self._node = node
        self._heartbeat_item = heartbeat_item
        self._outbox: dict[int, list[Item]] = defaultdict(list)
        self._wake = asyncio.Event()
        self._heartbeat_due = False
        self._refusal = ""  # the last that was logged
        self._sent: Counter[int] = Counter()
        self._received: Counter[int] = Counter()
        self._last_heard: dict[int, float] = {}

    def hears(self, node: int) -> bool:
        return node in self._last_heard

    def others(self) -> list[int]:
        """Return the other nodes whose heartbeats arrive."""
        return [node for node in self._last_heard if node != self._node]

    @property
    def up(self) -> bool:
        """Return whether the bus works, which it does if this node hears its own heartbeats."""
        return self.hears(self._node)

    def send(self, node: int, *item: object) -> None:
        self._outbox[node].append(list(item))
        self._wake.set()

    def broadcast(self, *item: object) -> None:
        self.send(_BROADCAST, *item)

    def send_heartbeat(self) -> None:
        self._heartbeat_due = True
        self._wake.set()

    async def run(self, listener: Listener) -> None:
        async with connect(self._url) as redis, asyncio.TaskGroup() as group:
            group.create_task(self._publish(redis))
            group.create_task(self._subscribe(redis, listener))
            while True:
                self.send_heartbeat()
                await asyncio.sleep(HEARTBEAT_SECONDS)
                for node, heard in list(self._last_heard.items()):
                    if time.monotonic() - heard > SILENCE_SECONDS:
                        self._mark_silent(node, listener)

    def _mark_silent(self, node: int, listener: Listener) -> None:
        del self._last_heard[node]
        if node == self._node:
            log.error("the bus cannot be reached")
        else:
            self._break(node, listener)

    def _break(self, node: int, listener: Listener) -> None:
        self.send(node, "break")
        listener.broken(node)

    @contextlib.contextmanager
    def _ignoring_faults(self) -> Iterator[None]:
        """Ignore Redis's errors, since an outage shows in the heartbeats. Log the first refusal."""
        try:
            yield
        except (ResponseError, AuthenticationError) as error:
            if not self._refusal:
                self._refusal = str(error).rpartition("caused error: ")[2]  # it quotes the packet
                log.error("the bus refuses this node", extra={"cause": self._refusal})
        except _FAULTS:
            pass

    async def _publish(self, redis: Redis) -> None:
        """Send everything from one task, so that packets and heartbeats stay in order."""
        while not_cancelled():
            await self._wake.wait()
            self._wake.clear()
            outbox, self._outbox = self._outbox, defaultdict(list)
            if self._heartbeat_due:
                self._heartbeat_due = False
                outbox[_BROADCAST].append(self._heartbeat_item())
            pipeline = redis.pipeline(transaction=False)
            for node in sorted(outbox):  # the broadcast first, with the counts as they stood
                if node == _BROADCAST:
                    count: object = list(self._sent.items())
                else:
                    count = self._sent[node] = self._sent[node] + 1
                packet = msgpack.packb([self._node, count, outbox[node]])
                pipeline.publish(f"{self._prefix}{node}", packet)
            with self._ignoring_faults():  # the counts will show what was lost
                await pipeline.execute()

    async def _subscribe(self, redis: Redis, listener: Listener) -> None:
        channels = [f"{self._prefix}{node}" for node in (_BROADCAST, self._node)]
        while not_cancelled():
            with self._ignoring_faults():
                async with redis.pubsub(ignore_subscribe_messages=True) as subscription:
                    await subscription.subscribe(*channels)
                    self.send_heartbeat()
                    started = time.monotonic()
                    # A link can die silently, so one that stops bringing heartbeats is remade.
                    while self.up or time.monotonic() - started < SILENCE_SECONDS:
                        if not not_cancelled():
                            return
                        if message := await subscription.get_message(timeout=HEARTBEAT_SECONDS):
                            self._receive_packet(message["data"], listener)
            for node in list(self._last_heard):
                self._mark_silent(node, listener)
            await asyncio.sleep(RECONNECT_SECONDS)

    def _receive_packet(self, packet: bytes, listener: Listener) -> None:
        node, count, items = msgpack.unpackb(packet)
        if node not in self._last_heard:
            self.send_heartbeat()  # so that a newcomer need not wait to learn of this node
        self._last_heard[node] = time.monotonic()
        if node == self._node:
            self._refusal = ""
            return
        if isinstance(count, int):
            expected = self._received[node] + 1
        else:
            expected, count = self._received[node], dict(count).get(self._node, 0)
        self._received[node] = count
        if count != expected:
            self._break(node, listener)
        for item in items:
            if item == ["break"]:
                listener.broken(node)
            else:
                listener.received(node, item)
