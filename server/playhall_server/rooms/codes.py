"""Room codes that are easy to say aloud and to type."""

import secrets
from collections.abc import Awaitable, Callable

# No vowels, so that a code spells no word; and few letters that sound or look like another.
ALPHABET = "BCFGHJKLMQRSTWXZ"
LENGTH = 5


async def new_code(is_taken: Callable[[str], Awaitable[object]], length: int = LENGTH) -> str:
    while True:
        code = "".join(secrets.choice(ALPHABET) for _ in range(length))
        if not await is_taken(code):
            return code
