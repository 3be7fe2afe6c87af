"""Every metric, declared in one place. No label ever holds a name, a code or an address."""

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector


class Metrics:
    def __init__(self) -> None:
        self.registry = registry = CollectorRegistry()
        ProcessCollector(registry=registry)

        def gauge(name: str, meaning: str) -> Gauge:
            return Gauge(f"playhall_{name}", meaning, registry=registry)

        def counter(name: str, meaning: str, *labels: str) -> Counter:
            return Counter(f"playhall_{name}", meaning, labels, registry=registry)

        self.connections = gauge("connections", "Open WebSocket connections")
        self.rooms = gauge("rooms", "Open rooms")
        self.workers = gauge("workers", "Bot workers on call")
        self.moves = counter("moves", "Moves stored")
        self.games = counter("games", "Games finished or aborted", "game")
        self.refusals = counter("refusals", "Requests refused", "code")
        self.cut_off = counter("cut_off", "Connections refused or closed by a limit", "limit")
        self.failed_commits = counter("failed_commits", "Commits that the database refused")
        self.commit_seconds = Histogram(
            "playhall_commit_seconds",
            "Time to store one batch of changes",
            buckets=(0.0001, 0.001, 0.01, 0.1, 1),
            registry=registry,
        )
