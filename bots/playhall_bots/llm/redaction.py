"""Removing keys from what an endpoint sends back, since some echo the request."""

import base64
import json
import re
from urllib.parse import parse_qsl, quote, unquote, urlsplit

_KEY_LENGTH = 12  # a part of a URL's path that is this long may be a key
_WORD_LENGTH = 8  # a shorter key may be a plain word, so it is not sought inside other words


class Redactor:
    """Replaces the key, and whatever in the URL may be one, with `[key]`."""

    def __init__(self, url: str, key: str) -> None:
        parts = urlsplit(url)
        user, password = unquote(parts.username or ""), unquote(parts.password or "")
        secrets = {key, user, password, *(value for _, value in parse_qsl(parts.query))}
        secrets.update(unquote(step) for step in parts.path.split("/") if len(step) >= _KEY_LENGTH)
        if user or password:
            secrets.add(base64.b64encode(f"{user}:{password}".encode()).decode())
        spellings = {parts.query} | {spelt for secret in secrets for spelt in _spellings(secret)}
        patterns = [
            re.escape(text) if len(text) >= _WORD_LENGTH else rf"(?<!\w){re.escape(text)}(?!\w)"
            for text in sorted(filter(None, spellings), key=len, reverse=True)
        ]
        self._pattern = re.compile("|".join(patterns) or "(?!)")

    def __call__(self, text: str) -> str:
        return self._pattern.sub("[key]", text)


def _spellings(secret: str) -> set[str]:
    """Return a secret as it is, and as it would stand in a URL or in JSON."""
    in_json = json.dumps(secret)[1:-1]
    return {secret, quote(secret), quote(secret, safe=""), in_json, in_json.replace("/", "\\/")}
