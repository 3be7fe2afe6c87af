"""A copy of a browser's token in a cookie, since Safari deletes what scripts have stored.

The cookie lets nobody in. It is only handed back to the page, which uses the token as ever.
"""

import re
from http import HTTPStatus

from pydantic_core import to_json
from starlette.requests import HTTPConnection
from starlette.responses import Response

from playhall_server.edge.responses import JSON, respond, wrong_method

PATH = "/browser/player"
# A page of another origin cannot send this header without leave by CORS, which is never given.
HEADER = "Playhall-Token"
KEPT_SECONDS = 400 * 24 * 3600  # the most that browsers allow; each visit starts it again

_TOKEN = re.compile(r"[!-~]{1,256}")


def player_cookie(request: HTTPConnection, *, secure: bool) -> Response:
    """GET returns the kept token, PUT keeps the one in the header, and DELETE forgets it."""
    method, token = request.scope["method"], request.headers.get(HEADER)
    if method not in ("GET", "HEAD", "PUT", "DELETE"):
        return wrong_method("GET", "HEAD", "PUT", "DELETE")
    if token is None or request.headers.get("Sec-Fetch-Site", "same-origin") != "same-origin":
        return respond(HTTPStatus.FORBIDDEN, "Only this server's own page may ask that.\n")
    name = _cookie_name(request, secure=secure)
    if method in ("GET", "HEAD"):
        return respond(HTTPStatus.OK, to_json({"token": request.cookies.get(name) or None}), JSON)
    if method == "PUT" and not _TOKEN.fullmatch(token):
        return respond(HTTPStatus.BAD_REQUEST, f"Give the player's token as {HEADER}.\n")
    value, seconds = (token, KEPT_SECONDS) if method == "PUT" else ("", 0)
    response = respond(HTTPStatus.NO_CONTENT, b"")
    # With no path, a browser sends it only to this route's folder, under whatever sub-path it used.
    response.set_cookie(
        name, value, seconds, path=None, secure=secure, httponly=True, samesite="strict"
    )
    return response


def _cookie_name(request: HTTPConnection, *, secure: bool) -> str:
    """Name it after the port and the scheme, since all of a host's servers share its cookies."""
    port = re.search(r":(\d{1,5})$", request.headers.get("Host", ""))
    return f"{'__Secure-' if secure else ''}playhall{f'-{port[1]}' if port else ''}"
