"""Requests about a player's own token and data."""

import logging

from playhall_protocol.base import CLOSE_KICKED
from playhall_protocol.errors import Refused
from playhall_protocol.to_server import DownloadGames, EraseMe, Revoke
from playhall_server.club import maintenance
from playhall_server.finished_games.downloads import records_page
from playhall_server.handlers import identity
from playhall_server.handlers.context import RequestContext
from playhall_server.storage.writes import Revoked

log = logging.getLogger(__name__)


async def revoke(context: RequestContext, request: Revoke) -> None:
    club, peer = context.club, context.peer
    # The id keeps a chosen token from being the same as another player's.
    if request.token and not request.token.startswith(context.player.id):
        raise Refused("bad_message", "the new token must begin with your player's id")
    token = request.token or identity.new_token()
    context.hall.journal.write(Revoked(context.player.id, identity.hashed(token)))
    identity.send_welcome(club, peer, context.player, token)
    await context.hall.journal.store()
    await club.on_all_nodes(
        club.commands.disconnect, context.player.id, "its token was revoked", peer.login
    )


async def erase_me(context: RequestContext, request: EraseMe) -> None:
    await maintenance.erase(context.club, context.player.id, spared=context.peer.login)
    log.info("player erased", extra={"player": context.player.id})
    context.hall.journal.close(context.peer, CLOSE_KICKED, "you have been erased")


async def download_games(context: RequestContext, request: DownloadGames) -> None:
    page = await records_page(context.hall.store, context.player.id, request.after)
    context.send(page)
