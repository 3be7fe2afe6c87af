"""A game's transcript: its moves, events and talk in order, as data and in the game's words."""

import json
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from typing import Any

from playhall_bots.arena.game import PlayedGame
from playhall_engine.engine import AnyEngine
from playhall_engine.installed import find_game
from playhall_engine.narrator import Narrator
from playhall_engine.turn import seat_names
from playhall_protocol.base import Result, Wire
from playhall_protocol.codec import plain
from playhall_protocol.talk import EVERYONE, Chat

Entry = dict[str, object]


def transcript(
    number: int,
    played: PlayedGame,
    result: Result,
    dealt: AnyEngine,
    bots: Sequence[str],
    roles: Sequence[str],
) -> str:
    """Return a line of JSON. `dealt` is the game at its start, which this plays through again."""
    names = seat_names(dealt.seats)
    narrator = find_game(dealt.game).narrator(dealt.rules, names)
    log = list(_log(played, dealt, narrator))
    forfeits = [f"{names[seat]} forfeits: {why}" for seat, why in played.forfeits.items()]
    ending = narrator.ending(result, dealt.table()) if dealt.result else " ".join(forfeits)
    side_of = {seat: side for side, seats in played.sides.items() for seat in seats}
    seats = [
        {"seat": seat, "bot": bot, "role": role or None, "side": side_of.get(seat)}
        for seat, (bot, role) in enumerate(zip(bots, roles, strict=True))
    ]
    fields = {
        "number": number + 1,
        "game": dealt.game,
        "rules": dealt.rules.model_dump(mode="json"),
        "seats": seats,
        "result": result.model_dump(mode="json"),
        "forfeited": list(played.forfeits),
        "log": [*log, {"type": "ending", "text": ending}],
    }
    return json.dumps(fields, ensure_ascii=False)


def _log(played: PlayedGame, engine: AnyEngine, narrator: Narrator[Any]) -> Iterator[Entry]:
    said: defaultdict[int, list[Chat]] = defaultdict(list)  # by the number of moves made
    for line in played.talk:
        said[played.referee.seq if line.at is None else line.at].append(line)
    yield from _events(engine.events, narrator)
    yield from map(_talk, said[0])
    for made, (seat, move) in enumerate(played.moves, start=1):
        text = narrator.move(move)
        yield {"type": "move", "seat": seat, "text": text, "move": move.model_dump(mode="json")}
        yield from _events(engine.play(seat, move), narrator)
        yield from map(_talk, said[made])


def _events(events: Collection[Wire], narrator: Narrator[Any]) -> Iterator[Entry]:
    for event in events:
        text = narrator.event(event)
        yield {"type": "event", "text": text, "event": event.model_dump(mode="json")}


def _talk(line: Chat) -> Entry:
    entry: Entry = {"type": "talk", "seat": line.seat, "to": line.to or EVERYONE, "text": line.text}
    return entry | ({"claims": list(map(plain, line.claims))} if line.claims else {})
