"""Room codes that are easy to say aloud and to type."""

import secrets
from collections.abc import Callable

# No vowels, so that a code spells no word; and few letters that sound or look like another.
ALPHABET = "BCFGHJKLMQRSTWXZ"
LENGTH = 5


def new_code(is_taken: Callable[[str], bool], length: int = LENGTH) -> str:
    while True:
        code = "".join(secrets.choice(ALPHABET) for _ in range(length))
        if not is_taken(code):
            return code
