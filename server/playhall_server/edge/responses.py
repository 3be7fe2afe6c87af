"""Building HTTP responses, and the web client's files."""

import gzip
import hashlib
from dataclasses import dataclass
from http import HTTPStatus
from pathlib import Path

from websockets.datastructures import Headers
from websockets.http11 import Request, Response

TEXT = "text/plain; charset=utf-8"
JSON = "application/json"
CSV = "text/csv; charset=utf-8"

# Fixed here, because `mimetypes` follows a Windows registry that often gets scripts wrong.
_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".svg": "image/svg+xml",
    ".png": "image/png",
    ".json": JSON,
    ".webmanifest": "application/manifest+json",
}

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
    "connect-src 'self'; manifest-src 'self'; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'"
)


def respond(
    status: int, body: bytes | str, content_type: str = TEXT, extra: dict[str, str] | None = None
) -> Response:
    data = body.encode() if isinstance(body, str) else body
    headers = {
        "Connection": "close",
        "Content-Type": content_type,
        "Content-Length": str(len(data)),
        "Cache-Control": "no-store",
        "Content-Security-Policy": _POLICY,
        "X-Content-Type-Options": "nosniff",
        "Referrer-Policy": "no-referrer",
        **(extra or {}),
    }
    return Response(status, HTTPStatus(status).phrase, Headers(headers), data)


def accepts_gzip(request: Request) -> bool:
    return "gzip" in ",".join(request.headers.get_all("Accept-Encoding"))


@dataclass(frozen=True)
class StaticFile:
    body: bytes
    gzipped: bytes
    content_type: str
    etag: str
    cache: str

    def respond(self, request: Request) -> Response:
        headers = {"ETag": self.etag, "Cache-Control": self.cache, "Vary": "Accept-Encoding"}
        if self.etag in request.headers.get_all("If-None-Match"):
            return respond(HTTPStatus.NOT_MODIFIED, b"", self.content_type, headers)
        if accepts_gzip(request):
            headers["Content-Encoding"] = "gzip"
            return respond(HTTPStatus.OK, self.gzipped, self.content_type, headers)
        return respond(HTTPStatus.OK, self.body, self.content_type, headers)


def load_site(root: Path) -> dict[str, StaticFile]:
    """Load every file under `root`, by URL path, so that no request touches the disk."""
    site = {}
    for path in root.rglob("*"):
        if path.suffix in _TYPES and path.is_file():
            url, body = f"/{path.relative_to(root).as_posix()}", path.read_bytes()
            # The bundler names what is under assets/ after its content.
            cache = "max-age=31536000, immutable" if url.startswith("/assets/") else "no-cache"
            etag = f'W/"{hashlib.sha256(body).hexdigest()[:16]}"'
            site[url] = StaticFile(body, gzip.compress(body), _TYPES[path.suffix], etag, cache)
    if "/index.html" in site:
        site["/"] = site["/index.html"]
    return site
