"""The steps of a room's life that both requests and the passing of time can cause."""

import logging
import secrets
from functools import partial

from playhall_protocol.games import Move
from playhall_protocol.records import RecordPlayer
from playhall_protocol.to_client import Notice
from playhall_server.afterwards import archive
from playhall_server.hall import Hall
from playhall_server.rooms.entries import (
    Aborted,
    Committed,
    Hosted,
    Member,
    Moved,
    Paused,
    Placed,
    Removed,
)
from playhall_server.rooms.match import Match
from playhall_server.rooms.room import Room

log = logging.getLogger(__name__)


def new_secret() -> str:
    return secrets.token_hex(32)


def as_recorded(member: Member) -> RecordPlayer:
    return RecordPlayer(player=member.player, name=member.name, bot=member.bot, kind=member.kind)


def amended(member: Member, **changes: object) -> Placed:
    return Placed(member=member.model_copy(update=changes))


def play(hall: Hall, room: Room, seat: int, move: Move, *, assisted: bool) -> None:
    match = room.running_match()
    ms = max(0, int(hall.clock() * 1000) - match.start.at_ms)
    hall.move(room, Moved(seat, move, ms, assisted))
    hall.show_game(room, full=False)
    if not match.running:
        _end(hall, room, match)


def abort(hall: Hall, room: Room) -> None:
    match = room.running_match()
    hall.change(room, Aborted(), Paused(on=False))
    hall.show_game(room, full=True)
    _end(hall, room, match)


def _end(hall: Hall, room: Room, match: Match) -> None:
    """Keep the record and ratings, in the same commit as the last move, and ready a rematch."""
    game_id, game = match.start.game_id, room.setup.game
    for write in archive.writes_for(match.record(), ended_ms=int(hall.clock() * 1000)):
        hall.journal.write(write)
    hall.journal.once_stored(hall.metrics.games.labels(game).inc)
    details = {"room": room.code, "game": game, "game_id": game_id}
    hall.journal.once_stored(partial(log.info, "game ended", extra=details))

    hall.change(room, Committed(secret=new_secret()))
    hall.cancel_tickets(room, "the game is over")
    for member in list(room.members.values()):
        if member.is_stand_in or member.link is None:
            hall.dismiss(member, "the game is over")
            hall.change(room, Removed(player=member.player))
        elif member.away:
            hall.change(room, amended(member, away=False))
    _announce_or_close(hall, room)


def remove(hall: Hall, room: Room, member: Member, *, kicked: bool = False) -> None:
    """Take a member out of a room. A seat in a running game goes to a stand-in."""
    if room.running and member.seat is not None and not member.is_stand_in:
        give_to_stand_in(hall, room, member, link=None, kicked=kicked)
        hall.cancel_tickets(room, "the seat was given up", member.seat)
    else:
        hall.change(room, Removed(player=member.player))
    if member.player == room.host:
        hall.cancel_tickets(room, "the host has left")
        guests = room.guests()
        # People come before bots, and the connected before the absent; then the longest present.
        heir = min(guests, key=lambda guest: (guest.bot, not hall.connected(guest)), default=None)
        hand_over(hall, room, heir)
    if room.host is None and room.paused_at is not None:  # nobody is left to end the pause
        set_paused(hall, room, on=False)
    _announce_or_close(hall, room)


def _announce_or_close(hall: Hall, room: Room) -> None:
    # A game that everyone has left is still played out, so that it has a result.
    if room.guests() or room.running:
        hall.announce(room)
    else:
        hall.close(room, "everyone has left the room")


def hand_over(hall: Hall, room: Room, heir: Member | None) -> None:
    hall.change(room, Hosted(player=heir.player if heir else None))
    if heir:
        hall.tell(room, Notice(text=f"{heir.name} is now the host."))


def set_paused(hall: Hall, room: Room, *, on: bool) -> None:
    hall.change(room, Paused(on=on))
    hall.announce(room)
    if not on:
        hall.show_game(room, full=True)  # whoever was refused during the pause is prompted again


def give_to_stand_in(hall: Hall, room: Room, owner: Member, **changes: object) -> None:
    """Mark a seat as wanting a stand-in. Upkeep invites one, or else moves for it."""
    for seat, prompt in room.running_match().prompts.items():
        if seat == owner.seat:
            prompt.since = room.now()  # the stand-in needs time to arrive
    hall.change(room, amended(owner, away=True, **changes))


def restore_seat(hall: Hall, room: Room, owner: Member, link: str) -> None:
    """Give a seat back to its owner, who speaks through `link`."""
    release_stand_in(hall, room, owner.seat)
    hall.change(room, amended(owner, link=link, away=False))


def release_stand_in(hall: Hall, room: Room, seat: int | None) -> None:
    hall.cancel_tickets(room, "the seat is taken", seat)
    if stand_in := room.stand_in_at(seat):
        hall.dismiss(stand_in, "the seat's owner is back")
        hall.change(room, Removed(player=stand_in.player))
