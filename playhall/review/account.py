"""A reviewed game in words. It is plain text: nothing in a record can act on the terminal."""

from collections.abc import Iterable, Iterator, Sequence

from playhall_protocol.games import GAMES, Event, avalon, duel, whot

from playhall.review.analysis import tell_analysis
from playhall.review.forecasts import tell_forecasts
from playhall.review.verdict import Verdict
from playhall_engine.replay import Replay
from playhall_protocol.base import MAX_NAME_LENGTH, printable
from playhall_protocol.codec import pack
from playhall_protocol.records import Record

_REASONS = {
    "check_up": "check up",
    "count": "the lowest count",
    "knockout": "the last one left",
    "quests_won": "three quests succeeded",
    "quests_failed": "three quests failed",
    "rejections": "five teams in a row were rejected",
    "assassination": "Merlin was shot",
    "score": "the higher score",
}
_DRAW_CAUSES: dict[whot.DrawCause, str] = {
    "market": "",
    "debt": " to pay the debt",
    "general_market": " for general market",
    "missed_call": " for not calling last card",
    "finish": " for finishing on a special card",
}


def account(number: int, verdict: Verdict) -> str:
    heading = f"Game {number}"
    lines: list[str] = []
    if verdict.replay is not None:
        record = verdict.replay.record
        heading += f": {GAMES[record.game].title}, {record.seats} seats"
        lines += _story(verdict.replay, verdict)
    if verdict.fault is not None:
        lines.append(f"INVALID at {verdict.complaint()}")
    return "\n".join([heading, *(f"  {printable(line)}" for line in lines), ""])


def _story(replay: Replay, verdict: Verdict) -> Iterator[str]:
    record, engine = replay.record, replay.engine
    names = _names(record)
    if record.players:
        yield f"Players: {', '.join(names)}"
    yield f"Rules: {pack(replay.rules.model_dump(), 'json').decode()}"
    privates = [engine.private(seat) for seat in range(record.seats)]
    if roles := [own.role for own in privates if isinstance(own, avalon.AvalonPrivate)]:
        yield f"Roles: {_by_seat(names, roles)}"
    if replay.fair_deal:
        yield "Fair deal verified: the seed follows from the committed secret and the entropy."

    opening = len(engine.events) - sum(len(step.events) for step in verdict.steps)
    for event in engine.events[:opening]:
        yield f"      {_tell(event, names)}"
    assisted = set(record.assisted or ())
    for index, step in enumerate(verdict.steps):
        if step.events:
            told = " ".join(_tell(event, names) for event in step.events)
            yield f"{index:4}  {told}{' (assisted)' if index in assisted else ''}"
    if verdict.fault is None:
        yield from _ending(replay, names)
        if verdict.analysis:
            yield from tell_analysis(verdict.analysis, replay, names)
        yield from tell_forecasts(verdict, names)


def _ending(replay: Replay, names: Sequence[str]) -> Iterator[str]:
    table, result = replay.engine.table(), replay.engine.result
    if isinstance(table, duel.DuelTable):
        yield f"Score: {_by_seat(names, table.scores)}"
    if result is None:
        how = "Aborted" if replay.record.aborted else "Unfinished"
        yield f"{how}. Moves made: {len(replay.record.moves)}."
    elif len(result.winners) > 1 and not isinstance(table, avalon.AvalonTable):
        yield f"Tied: {_listed(names, result.winners)}."
    else:
        reason = _REASONS.get(result.reason, result.reason)
        yield f"Won by {_listed(names, result.winners)}: {reason}."


def _names(record: Record) -> list[str]:
    """What to call each seat. The number is added wherever a name alone would not tell."""
    given = [printable(player.name).strip()[:MAX_NAME_LENGTH] for player in record.players or ()]
    given = (given + [""] * record.seats)[: record.seats]
    return [
        f"seat {seat}" if not name else name if given.count(name) == 1 else f"{name} ({seat})"
        for seat, name in enumerate(given)
    ]


def _listed(names: Sequence[str], seats: Iterable[int]) -> str:
    return ", ".join(names[seat] for seat in seats) or "nobody"


def _by_seat(names: Sequence[str], values: Sequence[object]) -> str:
    return ", ".join(f"{name}: {value}" for name, value in zip(names, values, strict=True))


def _tell(event: Event, names: Sequence[str]) -> str:
    match event:
        case whot.Dealt():
            return f"The call card is {event.top}."
        case whot.Played():
            request = f" and requests {event.request}" if event.request else ""
            return f"{names[event.seat]} plays {event.card}{request}."
        case whot.Drew():
            return f"{names[event.seat]} draws {event.count}{_DRAW_CAUSES[event.cause]}."
        case whot.Reshuffled():
            return "The market is reshuffled."
        case whot.LastCard():
            return "Last card!"
        case whot.DealEnded():
            out = "" if event.out is None else f" {names[event.out]} is out."
            return f"The hands count {_by_seat(names, event.totals)}.{out}"
        case avalon.Proposed():
            return f"{names[event.seat]} proposes {_listed(names, event.team)}."
        case avalon.Voted():
            ayes = [seat for seat, approves in enumerate(event.approvals) if approves]
            verdict = "Approved" if 2 * len(ayes) > len(names) else "Rejected"
            return (
                f"{verdict} {len(ayes)} to {len(names) - len(ayes)}. For: {_listed(names, ayes)}."
            )
        case avalon.Quested():
            return f"The quest {'succeeds' if event.success else 'fails'} (fails: {event.fails})."
        case avalon.Inspected():
            return f"{names[event.seat]} inspects {names[event.target]} with the Lady."
        case avalon.Shot():
            return f"{names[event.target]} is named as Merlin."
        case duel.Round():
            return f"{_by_seat(names, event.choices)}."
