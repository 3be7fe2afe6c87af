"""Building HTTP responses: their security headers, compression and validators."""

import asyncio
import gzip
import hashlib
import re
from email.utils import formatdate
from functools import cached_property
from http import HTTPStatus

from starlette.datastructures import Headers
from starlette.requests import HTTPConnection
from starlette.responses import Response
from starlette.staticfiles import StaticFiles

TEXT = "text/plain; charset=utf-8"
JSON = "application/json"
CSV = "text/csv; charset=utf-8"

MIN_GZIP_BYTES = 4096

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
    "connect-src 'self'; manifest-src 'self'; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'"
)
_is_not_modified = StaticFiles().is_not_modified


def respond(
    status: int, body: bytes | str, content_type: str = TEXT, extra: dict[str, str] | None = None
) -> Response:
    headers = {
        "Date": formatdate(usegmt=True),
        "Cache-Control": "no-store",
        "Content-Security-Policy": _POLICY,
        "X-Content-Type-Options": "nosniff",
        "Referrer-Policy": "no-referrer",
        **(extra or {}),
    }
    return Response(body, status, headers, content_type if body else None)


def not_found() -> Response:
    return respond(HTTPStatus.NOT_FOUND, "There is no such page.\n")


def wrong_method(*allowed: str) -> Response:
    text = f"Use {' or '.join(allowed)}.\n"
    return respond(HTTPStatus.METHOD_NOT_ALLOWED, text, extra={"Allow": ", ".join(allowed)})


def accepts_gzip(request: HTTPConnection) -> bool:
    """Return whether Accept-Encoding gives gzip a weight above 0. Starlette ignores weights."""
    listed = ",".join(request.headers.getlist("Accept-Encoding")).lower()[:1024]
    codings = (coding.partition(";") for coding in listed.split(","))
    weights = {name.strip(): weight.strip() for name, _, weight in codings}
    weight = weights.get("gzip", weights.get("*", "q=0"))
    return not re.fullmatch(r"q=0(\.0*)?", weight)


class Content:
    """A body to respond with. One that is kept is compressed and hashed only once.

    With a `cache_control`, it has an ETag, and a client that has it already gets 304.
    """

    def __init__(self, body: bytes, content_type: str, cache_control: str | None = None) -> None:
        self._body = body
        self._content_type = content_type
        self._cache_control = cache_control
        self._gzipped: bytes | None = None

    @cached_property
    def _tag(self) -> str:
        return f'"{hashlib.sha256(self._body).hexdigest()[:16]}"'

    async def respond(self, request: HTTPConnection) -> Response:
        headers = {"Vary": "Accept-Encoding"}
        if self._cache_control:
            headers |= {"ETag": f"W/{self._tag}", "Cache-Control": self._cache_control}
            held = Headers({"If-None-Match": ",".join(request.headers.getlist("If-None-Match"))})
            if _is_not_modified(Headers({"ETag": self._tag}), held):
                return respond(HTTPStatus.NOT_MODIFIED, b"", extra=headers)
        if len(self._body) < MIN_GZIP_BYTES or not accepts_gzip(request):
            return respond(HTTPStatus.OK, self._body, self._content_type, headers)
        if self._gzipped is None:
            self._gzipped = await asyncio.to_thread(gzip.compress, self._body, 6)
        headers["Content-Encoding"] = "gzip"
        return respond(HTTPStatus.OK, self._gzipped, self._content_type, headers)
