import random

import pytest

from playhall_bots.ngram.counts import (
    DECAYED,
    MINE,
    THEIRS,
    TOTAL,
    Alphabet,
    NgramCounts,
    NgramTable,
)


def symbols_of(alphabet, rounds, choices):
    """Each round's symbol, and the anchor that it leaves."""
    for (theirs, mine), (their_last, my_last) in zip(rounds, [(0, 0), *rounds], strict=False):
        step, outcome = (theirs - their_last) % choices, (theirs - mine) % choices
        yield {
            Alphabet.THEIRS: (theirs, 0),
            Alphabet.MINE: (mine, 0),
            Alphabet.BOTH: ((theirs, mine), 0),
            Alphabet.THEIR_STEPS: (step, theirs),
            Alphabet.OUTCOMES: (outcome, theirs),
            Alphabet.STEPS_AND_OUTCOMES: ((step, outcome), theirs),
            Alphabet.MY_STEPS: ((mine - my_last) % choices, mine),
        }[alphabet]


@pytest.mark.parametrize("choices", [2, 3])
@pytest.mark.parametrize("alphabet", Alphabet)
def test_the_counts_agree_with_a_search_of_the_whole_match(alphabet, choices):
    rng = random.Random(1)
    rounds = [(rng.randrange(choices), rng.randrange(choices)) for _ in range(300)]
    orders = (1, 2, 20)  # the last outgrows the first store
    ngrams = NgramCounts([NgramTable(alphabet, order) for order in orders], choices)
    for theirs, mine in rounds:
        ngrams.observe(theirs, mine)

    symbols, anchors = zip(*symbols_of(alphabet, rounds, choices), strict=True)
    for counts, order in zip(ngrams.counts(), orders, strict=True):
        for side in (THEIRS, MINE):
            followed = [
                (rounds[at][side] - anchors[at - 1] + anchors[-1]) % choices
                for at in range(order, len(rounds))
                if symbols[at - order : at] == symbols[-order:]
            ]
            assert list(counts[TOTAL, side]) == [followed.count(one) for one in range(choices)]


def test_faded_counts_follow_a_change_of_habit():
    ngrams = NgramCounts([NgramTable(Alphabet.THEIRS, 0)], 2)
    for choice in [0] * 50 + [1] * 5:
        ngrams.observe(choice, 0)
    assert ngrams.counts()[0, [TOTAL, DECAYED], THEIRS].argmax(axis=1).tolist() == [0, 1]
