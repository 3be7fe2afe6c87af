"""The parts of the server that every room shares. The hall provides them."""

from typing import Any, Protocol

from playhall_server.connections.journal import Journal
from playhall_server.connections.presence import Presence
from playhall_server.operations.clock import Clock
from playhall_server.operations.limits import Limits
from playhall_server.operations.metrics import Metrics
from playhall_server.rooms.directory import Directory
from playhall_server.rooms.workers import Workers
from playhall_server.storage.store import Store


class Services(Protocol):
    clock: Clock
    directory: Directory[Any]
    journal: Journal
    limits: Limits
    metrics: Metrics
    presence: Presence
    store: Store
    workers: Workers
