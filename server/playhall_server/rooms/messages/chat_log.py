"""The `chat_log` message: the talk, the claim board and the notices so far, for one reader."""

from playhall_protocol.to_client import ChatLog, PastNotice
from playhall_server.rooms.log.entries import Member, Noticed, Said
from playhall_server.rooms.log.state import KEPT_LINES, RoomState


def for_member(room: RoomState, member: Member, *, words: bool) -> ChatLog:
    heard = [said for said in room.talk if room.hears(member, said)][-KEPT_LINES:]
    lines = [said.line for said in heard]
    if not words:
        return ChatLog(lines=lines)
    board = room.match.talk.board(room.seat_in_match(member)) if room.match else []
    return ChatLog(lines=lines, board=board, notices=_notices(room, heard, member.player))


def for_screen(room: RoomState) -> ChatLog:
    """Return only what everybody heard. A spectator may have heard more, as the dead do."""
    heard = [said for said in room.talk if said.hearers is None]
    board = room.match.talk.public_board() if room.match else []
    lines = [said.line for said in heard]
    return ChatLog(lines=lines, board=board, notices=_notices(room, heard, None))


def _notices(room: RoomState, heard: list[Said], player: str | None) -> list[PastNotice]:
    """Return a reader's notices, each placed among the lines that they heard."""
    lines, kept = set(map(id, heard)), set(map(id, room.notices))
    notices, before = [], 0
    for entry in room.log if kept else ():
        before += id(entry) in lines
        if type(entry) is Noticed and id(entry) in kept and entry.is_for(player):
            notices.append(PastNotice(text=entry.text, after=before))
    return notices
