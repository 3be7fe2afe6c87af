"""The limits that keep one client from spoiling the server for others."""

from collections import Counter
from collections.abc import Callable
from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field

from playhall_protocol.base import MAX_CHAT_LENGTH, MAX_FRAME_BYTES, MAX_NAME_LENGTH
from playhall_protocol.codec import MAX_NESTING

Limit = Annotated[int, Field(ge=1, lt=2**31)]
_UNLIMITED = 2**31 - 1


class Limits(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    messages_per_second: Limit = 60
    message_burst: Limit = 300
    chats_per_minute: Limit = 120
    failed_joins_per_minute: Limit = 60
    new_players_per_minute: Limit = 1200
    replays_per_minute: Limit = 120
    connections_per_address: Limit = 300
    rooms_per_address: Limit = 200
    rooms: Limit = 10_000
    spectators_per_room: Limit = 200
    screens_per_room: Limit = 20
    on_call_bots: Limit = 100
    on_call_bots_per_address: Limit = 10
    offers_per_minute: Limit = 20
    wrong_secrets_per_minute: Limit = 20
    bots_per_address: Limit = 400
    abandoned_games_per_address: Limit = 10
    seeks: Limit = 2000
    seeks_per_address: Limit = 100
    tournaments: Limit = 200
    tournaments_per_address: Limit = 20
    new_tournaments_per_minute: Limit = 60
    tournament_requests_per_minute: Limit = 600
    entrants: Limit = 256
    round_robin_entrants: Limit = 32
    bots_per_tournament: Limit = 64
    swiss_rounds: Limit = 20
    games_per_tournament: Limit = 5000
    backlog_bytes: Limit = 2**20
    hello_seconds: Limit = 10
    silence_seconds: Limit = 40
    host_absent_seconds: Limit = 30
    idle_room_seconds: Limit = 3600
    no_show_seconds: Limit = 20
    unstarted_tournament_seconds: Limit = 7 * 86_400

    def lifted(self) -> "Limits":
        """Return a copy without the limits on rates and by address."""
        names = [name for name in Limits.model_fields if name.endswith(("_minute", "_address"))]
        names += ["messages_per_second", "message_burst"]
        return self.model_copy(update=dict.fromkeys(names, _UNLIMITED))

    def as_published(self) -> dict[str, int]:
        """Return the limits as `welcome` lists them, with those that the protocol fixes."""
        return {
            "frame_bytes": MAX_FRAME_BYTES,
            "nesting": MAX_NESTING,
            "name_length": MAX_NAME_LENGTH,
            "chat_length": MAX_CHAT_LENGTH,
            **self.model_dump(),
        }


class TokenBucket:
    """A bucket that holds up to `burst` tokens, and refills at a steady rate."""

    __slots__ = ("_burst", "_per_second", "_tokens", "_updated_at")

    def __init__(self, per_second: float, burst: int, now: float) -> None:
        self._per_second = per_second
        self._burst = burst
        self._tokens = float(burst)
        self._updated_at = now

    def tokens(self, now: float) -> float:
        refill = max(0, now - self._updated_at) * self._per_second
        self._tokens = min(self._burst, self._tokens + refill)
        self._updated_at = now
        return self._tokens

    def take(self, now: float) -> bool:
        if self.tokens(now) < 1:
            return False
        self._tokens -= 1
        return True

    def add(self, count: int) -> None:
        self._tokens += count


class RateLimiter:
    """A limit per minute, with a token bucket for each key. The key None is never limited."""

    def __init__(self, limit: int, clock: Callable[[], float]) -> None:
        self._limit = limit
        self._clock = clock
        self._buckets: dict[str, TokenBucket] = {}

    def take(self, key: str | None) -> bool:
        if key is None:
            return True
        if key not in self._buckets:
            self._buckets[key] = TokenBucket(self._limit / 60, self._limit, self._clock())
        return self._buckets[key].take(self._clock())

    def is_exhausted(self, key: str | None) -> bool:
        return key in self._buckets and self._buckets[key].tokens(self._clock()) < 1

    def drop_full_buckets(self) -> None:
        now = self._clock()
        self._buckets = {
            key: bucket for key, bucket in self._buckets.items() if bucket.tokens(now) < self._limit
        }


class Usage:
    """What each address and player has used."""

    def __init__(self, limits: Limits, clock: Callable[[], float]) -> None:
        self.chats = RateLimiter(limits.chats_per_minute, clock)
        self.failed_joins = RateLimiter(limits.failed_joins_per_minute, clock)
        self.new_players = RateLimiter(limits.new_players_per_minute, clock)
        self.replays = RateLimiter(limits.replays_per_minute, clock)
        self.offers = RateLimiter(limits.offers_per_minute, clock)
        self.wrong_secrets = RateLimiter(limits.wrong_secrets_per_minute, clock)
        self.new_tournaments = RateLimiter(limits.new_tournaments_per_minute, clock)
        self.tournament_requests = RateLimiter(limits.tournament_requests_per_minute, clock)
        self.connections: Counter[str] = Counter()

    def drop_full_buckets(self) -> None:
        for limiter in vars(self).values():
            if isinstance(limiter, RateLimiter):
                limiter.drop_full_buckets()
        # A Counter's unary plus drops its zeros.
        self.connections = +self.connections
