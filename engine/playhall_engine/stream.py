"""The only randomness in a game: SHA-256 in counter mode, as docs/records.md specifies.

`random` is predictable from its output, and its algorithms may change between Python versions.
"""

import hashlib
import struct
from typing import TypeVar

Item = TypeVar("Item")

ZERO_SEED = bytes(32)
_WORD_RANGE = 2**32


class Stream:
    """Random numbers that follow from a seed, the same on every machine and in every version."""

    def __init__(self, seed: bytes) -> None:
        self._seed = seed
        self._blocks = 0
        self._words: list[int] = []  # what is left of the last block, next word last

    def below(self, bound: int) -> int:
        """Return a uniform integer from 0 to bound - 1."""
        # Words past the last whole multiple of the bound would favour small results.
        limit = _WORD_RANGE - _WORD_RANGE % bound
        while True:
            if not self._words:
                self._refill()
            word = self._words.pop()
            if word < limit:
                return word % bound

    def shuffle(self, items: list[Item]) -> None:
        """Shuffle in place, by Fisher-Yates from the last item down."""
        for last in range(len(items) - 1, 0, -1):
            other = self.below(last + 1)
            items[last], items[other] = items[other], items[last]

    def _refill(self) -> None:
        block = hashlib.sha256(self._seed + self._blocks.to_bytes(8, "big")).digest()
        self._blocks += 1
        self._words = list(reversed(struct.unpack(">8I", block)))
