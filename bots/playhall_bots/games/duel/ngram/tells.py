"""What gave a player away, in words, from the n-gram counts of the match."""

import math
from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from playhall_bots.common.built_in import BuiltInBot, SpectatorView
from playhall_bots.games.duel.ngram.counts import Ngrams, Stream, Table
from playhall_bots.games.duel.ngram.rounds import payoffs, rounds_of
from playhall_engine.turn import AnyTurn
from playhall_games.duel.models import CHOICES

# Those of the model's tables whose contexts can be said in a few words.
_TABLES = (
    *(Table(Stream.THEIRS, order) for order in range(5)),
    Table(Stream.BOTH, 1),
    Table(Stream.MINE, 1),
    Table(Stream.OUTCOMES, 1),
    Table(Stream.THEIR_STEPS, 0),
)
_FEWEST = 3  # times that a habit must have shown
_CLEAR = 0.05  # the chance of so strong a habit, in any of the tables, from a random player
_OUTCOMES = {1: "winning", 0: "drawing", -1: "losing"}
_RPS_STEPS = (
    "repeated your throw",
    "moved on to what beats your last throw",
    "moved on to what your last throw beats",
)
_ORACLE_STEPS = ("kept to the same side", "changed sides")


class Tell(NamedTuple):
    luck: float  # the chance that a random player shows as much in some context of this table
    situation: str
    habit: str
    times: int
    out_of: int

    def __str__(self) -> str:
        return f"{self.situation} you {self.habit} {self.times} times in {self.out_of}".strip()


class TellingBot(BuiltInBot):
    """When a duel ends, it tells the other player what gave them away."""

    always_talks_at_end = True

    def talk(self, turn: AnyTurn) -> list[dict[str, object]] | None:
        scene = SpectatorView(turn.game, turn.seats, turn.rules, turn.history, turn.result)
        remark = closing_remark(scene, 1 - turn.seat, turn.names)
        return [{"text": remark}] if remark else None


def closing_remark(scene: SpectatorView, seat: int, names: Sequence[str]) -> str | None:
    """What gave `seat` away, once a duel is over."""
    if scene.result is None or scene.game not in CHOICES:
        return None
    tell = min(find_tells(scene, seat), default=None)
    if tell is None:
        return f"{names[seat]}, I found no habit in so few rounds."
    if tell.luck * len(_TABLES) <= _CLEAR:
        return f"{names[seat]}, what gave you away: {tell}."
    return f"{names[seat]}, your strongest habit, though it could be chance: {tell}."


def find_tells(scene: SpectatorView, seat: int) -> Iterator[Tell]:
    """The commonest choice of `seat` in each context that came up often enough."""
    choices = len(CHOICES[scene.game])
    ngrams = Ngrams(_TABLES, choices)
    rounds = rounds_of(scene.game, scene.history, seat)
    for theirs, mine in rounds:
        ngrams.observe(theirs, mine)
    for at, table in enumerate(_TABLES):
        contexts = list(product(range(table.stream.base(choices) - 1), repeat=table.order))
        for symbols in contexts:
            counts = ngrams.totals(at, symbols)
            if table.stream == Stream.THEIR_STEPS and rounds:
                counts[rounds[0][0]] -= 1  # the first throw is no step
            choice, times, out_of = int(counts.argmax()), int(counts.max()), int(counts.sum())
            if times >= _FEWEST:
                luck = _at_least(times, out_of, choices) * choices * len(contexts)
                situation = _situation(scene.game, seat, table.stream, symbols)
                yield Tell(luck, situation, _habit(scene.game, table.stream, choice), times, out_of)


def _at_least(times: int, out_of: int, choices: int) -> float:
    """The binomial tail, in whole numbers until the end so that a long match cannot overflow."""
    ways = sum(
        math.comb(out_of, hits) * (choices - 1) ** (out_of - hits)
        for hits in range(times, out_of + 1)
    )
    return float(ways / choices**out_of)


def _situation(game: str, seat: int, stream: Stream, symbols: Sequence[int]) -> str:
    if not symbols:
        return ""
    names, payoff = CHOICES[game], payoffs(game, seat)
    if stream == Stream.BOTH:
        theirs, mine = divmod(symbols[0], len(names))
        return f"after {_OUTCOMES[int(payoff[theirs, mine])]} with {names[theirs]}"
    if stream == Stream.OUTCOMES:
        return f"after {_OUTCOMES[int(payoff[symbols[0], 0])]}"
    played = ", ".join(names[symbol] for symbol in symbols)
    return f"after I played {played}" if stream == Stream.MINE else f"after {played}"


def _habit(game: str, stream: Stream, choice: int) -> str:
    if stream in (Stream.OUTCOMES, Stream.THEIR_STEPS):
        return (_RPS_STEPS if game == "rps" else _ORACLE_STEPS)[choice]
    return f"played {CHOICES[game][choice]}"
