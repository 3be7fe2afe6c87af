"""Who may read the HTTP routes of a server that has a password."""

import re
from http import HTTPStatus

from starlette.requests import HTTPConnection
from starlette.responses import Response

from playhall_protocol.errors import Refused
from playhall_server.club.club import Club
from playhall_server.edge.responses import respond
from playhall_server.handlers.identity import authenticate

_BEARER = re.compile(r"Bearer +([!-~]+)", re.IGNORECASE | re.ASCII)


async def may_read(club: Club, request: HTTPConnection) -> bool:
    """Return whether the server has no password, or the request has a player's valid token."""
    if not club.password:
        return True
    bearer = _BEARER.fullmatch(", ".join(request.headers.getlist("Authorization")))
    if bearer is None:
        return False
    try:
        await authenticate(club, bearer[1])
    except Refused:
        return False
    return True


def unauthorized() -> Response:
    text = "This server is private. Send a player's token, as Authorization: Bearer TOKEN.\n"
    return respond(HTTPStatus.UNAUTHORIZED, text, extra={"WWW-Authenticate": "Bearer"})
