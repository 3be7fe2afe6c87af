"""Lets a worker that is connected to one node be on call at them all."""

from playhall_protocol.codec import Encoding, plain
from playhall_protocol.offers import BotOffer
from playhall_server.cluster.bus import Bus, Item
from playhall_server.connections.peer import Peer
from playhall_server.rooms.workers import Workers


class RemoteWorker(Peer):
    remote = True

    def __init__(self, bus: Bus, node: int, number: int, encoding: Encoding) -> None:
        super().__init__(None)
        self._bus, self._node, self._number = bus, node, number
        self.encoding = encoding
        self.described: list[object] = []

    def write(self, frame: bytes, encoding: Encoding) -> None:
        self._bus.send(self._node, "to_worker", self._number, frame)

    def close(self, code: int, reason: str) -> None:
        """Do nothing, since only its own node can close its connection."""


class RemoteWorkers:
    def __init__(self, workers: Workers, bus: Bus) -> None:
        self._workers = workers
        self._bus = bus
        self._remote: dict[int, dict[int, RemoteWorker]] = {}  # by node, then by number

    def describe_local(self) -> list[Item]:
        return [
            [id(worker), worker.encoding, [plain(offer) for offer in offers]]
            for worker, offers in self._workers.on_call.items()
            if not worker.remote
        ]

    def deliver(self, number: int, frame: bytes) -> None:
        for worker in self._workers.on_call:
            if id(worker) == number:
                worker.write(frame, worker.encoding)

    def update(self, node: int, described: list[Item]) -> None:
        """Replace the list of another node's workers."""
        before, now = self._remote.pop(node, {}), {}
        for number, encoding, offers in described:
            worker = before.pop(number, None) or RemoteWorker(self._bus, node, number, encoding)
            now[number] = worker
            if worker.described != offers:
                worker.described = offers
                self._workers.add(worker, tuple(map(BotOffer.model_validate, offers)))
        for gone in before.values():
            self._workers.remove(gone)
        if now:
            self._remote[node] = now
