"""An outcome in words, for every screen and for `playhall review`."""

from collections.abc import Sequence

from playhall_protocol.outcome import ForfeitCause, Outcome, OutcomeWords, Unrated

_FORFEITS: dict[ForfeitCause, str] = {
    "withdrew": "{name} withdrew",
    "removed": "{name} {was} removed",
    "banned": "{name} {was} banned",
    "no_show": "{name} did not turn up",
    "absent": "{name} missed most of {their} moves",
    "quit": "{name} stopped the game",
    "fault": "{name} broke a limit of the arena",
}
_UNRATED: dict[Unrated, str] = {
    "no_opponents": "This game is not rated, since nobody had an opponent.",
    "reassigned": "This game is not rated, since a seat changed hands.",
    "stopped": "It counts for nobody.",
}


def outcome_words(outcome: Outcome, names: Sequence[str], viewer: int | None) -> OutcomeWords:
    """Return an outcome as told to the player of the seat `viewer`, or to a spectator."""
    notes = [
        forfeit_sentence(one.cause, None if seat == viewer else names[seat])
        for seat, one in enumerate(outcome.seats)
        if one.cause
    ]
    if outcome.unrated:
        notes.append(_UNRATED[outcome.unrated])
    headline = _headline(outcome, names, viewer)
    return OutcomeWords(headline=headline, scores=_scores(outcome, names), notes=notes)


def forfeit_sentence(cause: ForfeitCause, name: str | None) -> str:
    """Return why the named player forfeits, or with no name why the viewer does."""
    if name is None:
        return f"Forfeit: {_FORFEITS[cause].format(name='you', was='were', their='your')}."
    return f"Forfeit: {_FORFEITS[cause].format(name=name, was='was', their='their')}."


def _scores(outcome: Outcome, names: Sequence[str]) -> str | None:
    """Return a sentence with each name and its score, the highest first, if there are scores."""
    scores = {seat: one.score for seat, one in enumerate(outcome.seats) if one.score is not None}
    best_first = sorted(scores, key=lambda seat: -scores[seat])
    told = ", ".join(f"{names[seat]} {round(scores[seat], 2):.15g}" for seat in best_first)
    return f"Scores: {told}." if told else None


def _headline(outcome: Outcome, names: Sequence[str], viewer: int | None) -> str:
    winners, alone = outcome.seats_that("won"), len(outcome.seats) == 1
    how = " by forfeit" if any(one.by_forfeit for one in outcome.seats) else ""
    if viewer in outcome.seats_that("forfeited"):
        return "You forfeit"
    if outcome.seats_that("stopped"):
        return "The game was stopped"
    if outcome.seats_that("drew"):
        return f"A draw{how}"
    if not winners:
        if alone and viewer is not None:
            return "You lose"
        return "Everyone loses" if outcome.seats_that("lost") and not alone else "Nobody wins"
    if len(winners) == len(outcome.seats) and not alone:
        return "Everyone wins!"
    *others, last = (names[seat] for seat in winners)
    if viewer in winners:
        return f"You share the win{how}!" if others else f"You win{how}!"
    return f"{', '.join(others)} and {last} share the win{how}" if others else f"{last} wins{how}"
