"""Finding a player's strongest habit in a finished duel, and putting it into words."""

import math
from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from playhall_bots.common.built_in import BuiltInBot, SpectatorView
from playhall_bots.games.duel.rounds import payoffs, rounds_of
from playhall_bots.ngram.counts import Alphabet, NgramCounts, NgramTable
from playhall_engine.turn import AnyTurn
from playhall_games.duel.models import CHOICES

# Those of the model's tables whose contexts can be said in a few words.
_TABLES = (
    *(NgramTable(Alphabet.THEIRS, order) for order in range(5)),
    NgramTable(Alphabet.BOTH, 1),
    NgramTable(Alphabet.MINE, 1),
    NgramTable(Alphabet.OUTCOMES, 1),
    NgramTable(Alphabet.THEIR_STEPS, 0),
)
_MIN_TIMES = 3  # times that a habit must have shown
_SIGNIFICANCE = 0.05  # the chance of so strong a habit, in any of the tables, from a random player
_OUTCOMES = {1: "winning", 0: "drawing", -1: "losing"}
_RPS_STEPS = (
    "repeated your throw",
    "moved on to what beats your last throw",
    "moved on to what your last throw beats",
)
_ORACLE_STEPS = ("kept to the same side", "changed sides")


class Habit(NamedTuple):
    p_value: float  # the chance that a random player shows as much in some context of this table
    situation: str
    action: str
    times: int
    out_of: int

    def __str__(self) -> str:
        return f"{self.situation} you {self.action} {self.times} times in {self.out_of}".strip()


class HabitReportingBot(BuiltInBot):
    """Tells the other player their strongest habit when a duel ends."""

    always_talks_at_end = True

    def talk(self, turn: AnyTurn) -> list[dict[str, object]] | None:
        view = SpectatorView(turn.game, turn.seats, turn.rules, turn.history, turn.result)
        remark = closing_remark(view, 1 - turn.seat, turn.names)
        return [{"text": remark}] if remark else None


def closing_remark(view: SpectatorView, seat: int, names: Sequence[str]) -> str | None:
    """Return a sentence on the strongest habit of `seat`, or None until a duel is over."""
    if view.result is None or view.game not in CHOICES:
        return None
    habit = min(find_habits(view, seat), default=None)
    if habit is None:
        return f"{names[seat]}, I found no habit in so few rounds."
    if habit.p_value * len(_TABLES) <= _SIGNIFICANCE:
        return f"{names[seat]}, what gave you away: {habit}."
    return f"{names[seat]}, your strongest habit, though it could be chance: {habit}."


def find_habits(view: SpectatorView, seat: int) -> Iterator[Habit]:
    """Yield the commonest choice of `seat` in each context that came up often enough."""
    choices = len(CHOICES[view.game])
    ngrams = NgramCounts(_TABLES, choices)
    rounds = rounds_of(view.game, view.history, seat)
    for theirs, mine in rounds:
        ngrams.observe(theirs, mine)
    for at, table in enumerate(_TABLES):
        contexts = list(product(range(table.alphabet.base(choices) - 1), repeat=table.order))
        for symbols in contexts:
            counts = ngrams.totals(at, symbols)
            if table.alphabet == Alphabet.THEIR_STEPS and rounds:
                counts[rounds[0][0]] -= 1  # the first throw is no step
            choice, times, out_of = int(counts.argmax()), int(counts.max()), int(counts.sum())
            if times >= _MIN_TIMES:
                p_value = _binomial_tail(times, out_of, choices) * choices * len(contexts)
                situation = _describe_context(view.game, seat, table.alphabet, symbols)
                action = _describe_choice(view.game, table.alphabet, choice)
                yield Habit(p_value, situation, action, times, out_of)


def _binomial_tail(times: int, out_of: int, choices: int) -> float:
    """Return the chance of `times` hits or more. Integers keep a long match from overflowing."""
    ways = sum(
        math.comb(out_of, hits) * (choices - 1) ** (out_of - hits)
        for hits in range(times, out_of + 1)
    )
    return float(ways / choices**out_of)


def _describe_context(game: str, seat: int, alphabet: Alphabet, symbols: Sequence[int]) -> str:
    if not symbols:
        return ""
    names, payoff = CHOICES[game], payoffs(game, seat)
    if alphabet == Alphabet.BOTH:
        theirs, mine = divmod(symbols[0], len(names))
        return f"after {_OUTCOMES[int(payoff[theirs, mine])]} with {names[theirs]}"
    if alphabet == Alphabet.OUTCOMES:
        return f"after {_OUTCOMES[int(payoff[symbols[0], 0])]}"
    played = ", ".join(names[symbol] for symbol in symbols)
    return f"after I played {played}" if alphabet == Alphabet.MINE else f"after {played}"


def _describe_choice(game: str, alphabet: Alphabet, choice: int) -> str:
    if alphabet in (Alphabet.OUTCOMES, Alphabet.THEIR_STEPS):
        return (_RPS_STEPS if game == "rps" else _ORACLE_STEPS)[choice]
    return f"played {CHOICES[game][choice]}"
