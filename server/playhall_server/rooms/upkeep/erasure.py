"""Taking an erased player's name and words out of rooms' logs."""

import contextlib
from collections.abc import Iterator, Sequence

from pydantic import ValidationError

from playhall_protocol.records import RecordPlayer
from playhall_server.rooms.log import names
from playhall_server.rooms.log.entries import (
    ENTRIES,
    Entry,
    Member,
    MemberUpdated,
    Noticed,
    Opened,
    Reassigned,
    Said,
    Started,
    as_stored,
    names_in,
)
from playhall_server.rooms.mentions import NameReplacer
from playhall_server.rooms.services import Services
from playhall_server.storage.erasure import FORMER_PLAYER
from playhall_server.storage.writes import RewriteEntry


async def erase_from_rooms(services: Services, player: str) -> None:
    for room in services.directory.rooms.values():
        if player in room.logged_names:
            room.rewrite(list(_Eraser(player, room.log).entries()))
    for code in list(services.directory.unopenable):
        readable: dict[int, Entry] = {}
        for row in await services.store.logs_of([code]):
            with contextlib.suppress(ValidationError):
                readable[row.position] = ENTRIES.validate_json(row.body)
        erased = _Eraser(player, list(readable.values())).entries()
        for (position, old), new in zip(readable.items(), erased, strict=True):
            if new != old:
                services.journal.write(RewriteEntry(code, position, as_stored(new)))


class _Eraser:
    """Rewrites a log entry for entry, so that each changed one can be stored where it was."""

    def __init__(self, player: str, log: Sequence[Entry]) -> None:
        self._player, self._log = player, log
        known = {name for entry in log for one, name in names_in(entry) if one == player}
        self._stand_ins = set(map(names.for_stand_in, known))
        others = {name for entry in log for one, name in names_in(entry) if one != player}
        self._names = NameReplacer(known, others, FORMER_PLAYER)

    def entries(self) -> Iterator[Entry]:
        for entry in self._log:
            match entry:
                case Opened():
                    members = list(map(self._member, entry.members))
                    yield entry.model_copy(update={"members": members})
                case MemberUpdated():
                    yield MemberUpdated(member=self._member(entry.member))
                case Started():
                    players = list(map(self._recorded, entry.players))
                    yield entry.model_copy(update={"players": players})
                case Reassigned():
                    yield entry.model_copy(update={"player": self._recorded(entry.player)})
                case Said():
                    yield self._said(entry)
                case Noticed() if self._player in dict(entry.mentions):
                    yield self._noticed(entry)
                case _:
                    yield entry

    def _member(self, member: Member) -> Member:
        if member.player == self._player:
            kind = None if member.owned else member.kind  # they named their own bot
            return member.model_copy(update={"name": FORMER_PLAYER, "nameless": True, "kind": kind})
        return member.model_copy(update={"name": self._other_name(member.name)})

    def _other_name(self, name: str) -> str:
        return names.for_stand_in(FORMER_PLAYER) if name in self._stand_ins else name

    def _recorded(self, seated: RecordPlayer) -> RecordPlayer:
        erased = seated.player == self._player
        return RecordPlayer(name=FORMER_PLAYER, bot=seated.bot) if erased else seated

    def _noticed(self, noticed: Noticed) -> Noticed:
        text = self._names.replace_every(noticed.text)
        mentions = [pair for pair in noticed.mentions if pair[0] != self._player]
        return noticed.model_copy(update={"text": text, "mentions": mentions})

    def _said(self, said: Said) -> Said:
        line = said.line
        if line.player == self._player:
            changes = {"player": None, "name": FORMER_PLAYER, "text": "(erased)"}
        else:
            text = self._names.replace(line.text)
            changes = {"name": self._other_name(line.name), "text": text}
        mentions = {one: name for one, name in said.mentions.items() if one != self._player}
        return said.model_copy(
            update={"line": line.model_copy(update=changes), "mentions": mentions}
        )
