"""The web client's files."""

from pathlib import Path

from playhall_server.edge.responses import JSON, Content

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


def load_site(root: Path) -> dict[str, Content]:
    """Load every file under `root`, by URL path.

    No request then touches the disk, so the page is served when open files run short, and stays
    the running server's own while a newer release is being installed.
    """
    site = {}
    for path in root.rglob("*"):
        if path.suffix in _TYPES and path.is_file():
            url = f"/{path.relative_to(root).as_posix()}"
            # The bundler names what is under assets/ after its content.
            cache = "max-age=31536000, immutable" if url.startswith("/assets/") else "no-cache"
            site[url] = Content(path.read_bytes(), _TYPES[path.suffix], cache)
    if "/index.html" in site:
        site["/"] = site["/index.html"]
    return site
