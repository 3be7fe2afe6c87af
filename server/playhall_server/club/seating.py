"""Opening a room with everybody already in their seats, and dealing at once."""

import contextlib
import secrets
from collections.abc import Mapping, Sequence
from typing import Any

from playhall_engine.installed import find_game
from playhall_protocol.errors import Refused
from playhall_server.hall import Hall
from playhall_server.rooms.log import names
from playhall_server.rooms.log.entries import Member, Opened, RoomSetup, new_secret
from playhall_server.rooms.room import Halted, Room
from playhall_server.storage.writes import Player


def checked_setup(
    game: str, seats: int, rules: Mapping[str, object] | None, **rest: Any
) -> RoomSetup:
    """Return a setup with the rules' defaults filled in, or raise `Refused`."""
    filled_in = find_game(game).parse_rules(seats, rules).model_dump(mode="json")
    return RoomSetup(game=game, seats=seats, rules=filled_in, **rest)


def member_for(player: Player, login: str, seat: int | None = None) -> Member:
    return Member(player=player.id, name=player.name, bot=player.bot, login=login, seat=seat)


def filler_kind(hall: Hall, setup: RoomSetup) -> str | None:
    """Return the kind of bot that fills spare seats: a medium one, or else the strongest.

    Where players make claims it is the strongest, since only that one follows the talk.
    """
    suited = hall.workers.kinds_for(setup)
    offers = [] if find_game(setup.game).claims else hall.workers.offers()
    medium = [one.kind for one in offers if one.level == "medium"]
    return max(reversed(suited), key=medium.__contains__, default=None)


def built_in_bot(player: str, kind: str, name: str) -> Member:
    """Return a bot's member with no connection, so that a worker is invited to its seat."""
    return Member(player=player, name=name, bot=True, login=f"{player}/", seat=None, kind=kind)


def shrink_to_fit(setup: RoomSetup, players: int) -> RoomSetup:
    """Return `setup` with the fewest seats that hold `players` and suit its rules."""
    for seats in range(players, setup.seats):
        with contextlib.suppress(Refused):
            find_game(setup.game).parse_rules(seats, setup.rules)
            return setup.model_copy(update={"seats": seats})
    return setup


def open_table(
    hall: Hall, code: str, setup: RoomSetup, players: Sequence[Member], address: str | None = None
) -> Room:
    """Seat `players` in order, and bots after them. Each is first taken out of any other room."""
    for player in players:
        if earlier := hall.directory.room_of.get(player.login):
            earlier.remove(earlier.by_login[player.login or ""])
    people = [player.player for player in players if not player.bot]
    setup = setup.model_copy(update={"paced": bool(people), "bot_chat": bool(people)})
    members = list(players)
    while len(members) < setup.seats:
        members.append(_filler(filler_kind(hall, setup), members))
    members = [member.model_copy(update={"seat": seat}) for seat, member in enumerate(members)]
    host = None if setup.tournament else [*people, players[0].player][0]
    opening = Opened(setup=setup, secret=new_secret(), host=host, members=members)
    room = hall.open(code, opening, address)
    for member in members:
        if peer := hall.presence.peers.get(member.login):
            room.send_chat_log(peer)
    with contextlib.suppress(Halted):
        room.start()
        suited = hall.workers.kinds_for(setup)
        for seat, member in enumerate(members):
            if member.kind and member.kind in suited:
                hall.workers.invite(code, seat, member.kind, "return")
    return room


def _filler(kind: str | None, others: list[Member]) -> Member:
    """Return the member for a spare seat. With no bot on call, the server makes its moves."""
    player = secrets.token_hex(8)
    if kind is None:
        return Member(
            player=player, name="House", bot=True, login=None, seat=None, away=True, nameless=True
        )
    return built_in_bot(player, kind, names.for_bot(kind, others))
