"""A reviewed game in words. It is plain text: nothing in a record can act on the terminal."""

from collections.abc import Iterator, Sequence
from typing import Any

from playhall.commands.review.analysis import tell_advice, tell_chart
from playhall.commands.review.forecasts import tell_forecasts
from playhall.commands.review.verdict import Verdict
from playhall_engine.narrator import Narrator
from playhall_engine.outcome_words import outcome_words
from playhall_engine.records.numbering import Numbering
from playhall_engine.records.replay import Replay
from playhall_protocol.base import MAX_NAME_LENGTH, printable
from playhall_protocol.codec import pack, plain
from playhall_protocol.outcome import Outcome
from playhall_protocol.records import Record
from playhall_protocol.talk import RecordedClaim


def account(number: int, verdict: Verdict) -> str:
    """Return the game as its narrator tells it, and then any analysis, forecasts or fault."""
    heading = f"Game {number}"
    lines: list[str] = []
    if verdict.replay is not None:
        heading += f": {verdict.replay.game.title}, {verdict.replay.record.seats} seats"
        lines += _story(verdict.replay, verdict)
    if verdict.fault is not None:
        lines.append(f"INVALID at {verdict.complaint()}")
    return "\n".join([heading, *(f"  {printable(line)}" for line in lines), ""])


def _story(replay: Replay, verdict: Verdict) -> Iterator[str]:
    record, engine = replay.record, replay.engine
    names = _names(record, 0)
    narrator = replay.game.narrator(replay.rules, names)
    if record.players:
        yield f"Players: {', '.join(names)}"
    yield f"Rules: {pack(plain(replay.rules), 'json').decode()}"
    roles = [narrator.role(engine.private(seat)) for seat in range(record.seats)]
    if cast := [f"{name}: {role}" for name, role in zip(names, roles, strict=True) if role]:
        yield f"Roles: {', '.join(cast)}"
    if replay.fair_deal:
        yield "Fair deal verified: the seed follows from the committed secret and the entropy."

    opening = len(engine.events) - sum(len(step.events) for step in verdict.steps)
    yield from (f"      {told}" for told in _sentences(narrator, engine.events[:opening]))
    assisted = set(record.assisted or ())
    advice = {one.index: one for one in verdict.analysis.advice} if verdict.analysis else {}
    advice_told = []
    count, claims = Numbering(verdict.steps), replay.claims()
    for index, step in enumerate(verdict.steps):
        yield from _handovers(record, index, names)
        yield from _talk(narrator, claims.get(index, ()))
        if index in advice:  # told now, since a move's label may depend on what came before it
            advice_told.append(tell_advice(advice[index], narrator, count))
        if told := " ".join(_sentences(narrator, step.events)):
            yield f"{count.number(index):4}  {told}{' (assisted)' if index in assisted else ''}"
    yield from _handovers(record, len(verdict.steps), names)
    yield from _talk(narrator, claims.get(len(verdict.steps), ()))
    if verdict.fault is None:
        yield from _ending(replay, narrator, verdict.outcome())
        if verdict.analysis:
            yield from tell_chart(verdict.analysis, record.game, names, roles, count)
        yield from advice_told
        yield from tell_forecasts(verdict, names)


def _handovers(record: Record, moves: int, names: list[str]) -> Iterator[str]:
    """Tell of seats that change hands after so many moves, and update the narrator's `names`."""
    for seat, name in enumerate(_names(record, moves) if record.handovers else ()):
        if name != names[seat]:
            yield f"      {name} takes over from {names[seat]}."
            names[seat] = name


def _sentences(narrator: Narrator[Any], events: list[Any]) -> list[str]:
    return [told for event in events if (told := narrator.event(event))]


def _talk(narrator: Narrator[Any], claims: Sequence[RecordedClaim]) -> Iterator[str]:
    for said in claims:
        channel = f" (to {said.to})" if said.to else ""
        yield f'      {narrator.names[said.seat]}{channel}: "{narrator.claim(said.claim)}"'


def _ending(replay: Replay, narrator: Narrator[Any], outcome: Outcome | None) -> Iterator[str]:
    table, result = replay.engine.table(), replay.engine.result
    if result is None:
        yield from narrator.table(table)
        how = "Aborted" if replay.record.aborted else "Unfinished"
        yield f"{how}. Moves made: {len(replay.record.moves)}."
    else:
        yield narrator.ending(result, table)
    if outcome:
        told = outcome_words(outcome, narrator.names, None)
        yield f"{told.headline.removesuffix('!')}."
        yield from told.details


def _names(record: Record, moves: int) -> list[str]:
    """Return each seat's name after so many moves, with its number if the name is ambiguous."""
    given = [printable(one.name).strip()[:MAX_NAME_LENGTH] for one in record.players_at(moves)]
    given = (given + [""] * record.seats)[: record.seats]
    return [
        f"seat {seat}" if not name else name if given.count(name) == 1 else f"{name} ({seat})"
        for seat, name in enumerate(given)
    ]
