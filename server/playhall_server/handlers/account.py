"""What a player can do about their own identity and data."""

import logging
from functools import partial

from playhall_protocol.base import CLOSE_KICKED
from playhall_protocol.to_server import DownloadGames, EraseMe, Revoke
from playhall_server.afterwards.downloads import records_page
from playhall_server.club import housekeeping
from playhall_server.handlers import identity
from playhall_server.handlers.call import Call
from playhall_server.storage.writes import Revoked

log = logging.getLogger(__name__)


async def revoke(call: Call, request: Revoke) -> None:
    club, peer = call.club, call.peer
    token, token_hash = identity.new_token()
    call.hall.journal.write(Revoked(call.player.id, token_hash))
    identity.send_welcome(club, peer, call.player, token)
    await club.stored()
    await club.everywhere(
        club.orders.disconnect, call.player.id, "its token was revoked", peer.login
    )


async def erase_me(call: Call, request: EraseMe) -> None:
    await housekeeping.erase(call.club, call.player.id, spared=call.peer.login)
    log.info("player erased", extra={"player": call.player.id})
    call.hall.journal.once_stored(partial(call.peer.close, CLOSE_KICKED, "you have been erased"))


async def download_games(call: Call, request: DownloadGames) -> None:
    page = await records_page(call.hall.store, call.player.id, request.after)
    call.hall.journal.send(call.peer, page)
