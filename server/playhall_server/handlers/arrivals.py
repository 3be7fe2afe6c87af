"""Courtesies to a person who enters a room, or comes back to it."""

from playhall_server.rooms.log import names
from playhall_server.rooms.room import Room


def tell_of_stand_in(room: Room, player: str) -> None:
    """Tell a person who is back what a stand-in has done since they were last told."""
    member = room.members.get(player)
    if room.match is None or member is None or member.bot or member.away:
        return
    seat = room.seat_in_match(member)
    told = max((notice.step for notice in room.notices if notice.only == player), default=0)
    if seat is not None and (count := room.match.stand_in_moves(seat, told)):
        moves = "a move" if count == 1 else f"{count} moves"
        room.notify(f"While you were away, a stand-in made {moves} for you.", only=member)


def free_a_bots_seat(room: Room) -> None:
    """At a full table, have a bot give up its seat for a person, if one may."""
    if all(room.owners()) and (bots := room.bots_that_give_way()):
        room.cancel_tickets("a person has taken the seat", bots[-1].seat)
        room.eject(bots[-1], "a person has taken the seat")
        room.notify(f"The bot {bots[-1].name} gives up its seat for a person.")


def free_name(room: Room, name: str) -> None:
    """Rename any bot to which the server gave a name that somebody else now wants."""
    for bot in list(room.members.values()):
        if names.is_first_name(bot) and names.looks_like(name, [bot.name]):
            taken = [member.name for member in room.members.values()]
            room.change(bot.changed(name=names.first_name(taken)))
            room.notify(f"The bot {bot.name} is now called {room.members[bot.player].name}.")
