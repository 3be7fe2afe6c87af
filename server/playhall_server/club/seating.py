"""Opening a room with everybody already in their seats, and dealing at once."""

import contextlib
import secrets
from collections.abc import Mapping, Sequence
from typing import Any

from playhall_engine.installed import find_game
from playhall_protocol.errors import Refused
from playhall_protocol.offers import BotOffer
from playhall_protocol.to_client import Notice
from playhall_server.hall import Hall
from playhall_server.rooms.log import names
from playhall_server.rooms.log.entries import (
    Member,
    ModerationChanged,
    Opened,
    RoomSetup,
    new_secret,
)
from playhall_server.rooms.room import Halted, Room
from playhall_server.storage.writes import Player

# A table with no host always has a clock, or one idle player could hold it up for ever.
LONG_CLOCK_SECONDS = 120


def checked_setup(
    game: str, seats: int, rules: Mapping[str, object] | None, **rest: Any
) -> RoomSetup:
    """Return a setup with the rules' defaults filled in, or raise `Refused`."""
    filled_in = find_game(game).parse_rules(seats, rules).model_dump(mode="json")
    return RoomSetup(game=game, seats=seats, rules=filled_in, **rest)


def member_for(player: Player, login: str, seat: int | None = None) -> Member:
    return Member(player=player.id, name=player.name, bot=player.bot, login=login, seat=seat)


def filler_kind(hall: Hall, setup: RoomSetup) -> str | None:
    """Return the kind that fills spare seats: a preferred one, a medium one or the strongest.

    Where players make claims the level is ignored, since only the strongest follows the talk.
    """
    suited = hall.workers.kinds_for(setup)
    offers = [one for one in hall.workers.offers() if one.kind in suited]
    by_level = not find_game(setup.game).claims

    def rank(offer: BotOffer) -> tuple[bool, bool]:
        return offer.preferred, by_level and offer.level_in(setup.game) == "medium"

    return max(reversed(offers), key=rank).kind if offers else None


def built_in_bot(player: str, kind: str, name: str) -> Member:
    """Return a bot's member with no connection, so that a worker is invited to its seat."""
    return Member(player=player, name=name, bot=True, login=f"{player}/", seat=None, kind=kind)


def shrink_to_fit(setup: RoomSetup, sizes: Sequence[int]) -> RoomSetup:
    """Return `setup` shrunk to the fewest seats among `sizes` that suit its rules, if any do."""
    for seats in sorted(size for size in sizes if size < setup.seats):
        with contextlib.suppress(Refused):
            find_game(setup.game).parse_rules(seats, setup.rules)
            return setup.model_copy(update={"seats": seats})
    return setup


def open_table(
    hall: Hall,
    code: str,
    setup: RoomSetup,
    players: Sequence[Member],
    address: str | None = None,
    moderation: ModerationChanged | None = None,
) -> Room:
    """Seat `players` in order, and bots after them. Each is first taken out of any other room."""
    left_behind = {player.login: call_away(hall, player.login) for player in players}
    people = [player.player for player in players if not player.bot]
    setup = setup.model_copy(update={"paced": bool(people), "bot_chat": bool(people)})
    members = list(players)
    while len(members) < setup.seats:
        members.append(_filler(filler_kind(hall, setup), members))
    members = [member.model_copy(update={"seat": seat}) for seat, member in enumerate(members)]
    opening = Opened(
        setup=setup,
        secret=new_secret(),
        host=players[0].player if setup.has_host else None,
        members=members,
        moderation=moderation or ModerationChanged(),
    )
    room = hall.open(code, opening, address)
    for member in members:
        if peer := hall.presence.peers.get(member.login):
            room.send_chat_log(peer)
    with contextlib.suppress(Halted):
        room.start()
        suited = hall.workers.kinds_for(setup)
        for seat, member in enumerate(members):
            if member.kind and (member.owned or member.kind in suited):
                hall.workers.invite(code, seat, member.kind, "return")
    for login, notice in left_behind.items():
        if notice and (peer := hall.presence.peers.get(login)):
            hall.journal.send(peer, notice)
    return room


def call_away(hall: Hall, login: str | None) -> Notice | None:
    """Take an entrant out of any room, and tell it why. Return what the entrant should be told."""
    room = hall.directory.room_of.get(login)
    if room is None:
        return None
    member = room.by_login[login or ""]
    was_playing = room.running and member.seat is not None
    room.remove(member)
    if room.setup.tournament and not was_playing:
        return None  # going from one table to the next needs no explaining
    room.notify(f"{member.name} was called to a tournament's table.", former=member)
    stand_in = " A bot plays on for you there." * was_playing
    return Notice(text=f"Your tournament game has begun, so you left room {room.code}.{stand_in}")


def _filler(kind: str | None, others: list[Member]) -> Member:
    """Return the member for a spare seat. With no bot on call, the server makes its moves."""
    player = secrets.token_hex(8)
    if kind is None:
        return Member(
            player=player, name="House", bot=True, login=None, seat=None, away=True, nameless=True
        )
    return built_in_bot(player, kind, names.for_bot(kind, others))
