import random

import pytest

from playhall_bots.games.duel.ngram.counts import FADED, MINE, THEIRS, TOTAL, Ngrams, Stream, Table


def symbols_of(stream, rounds, choices):
    """Each round's symbol, and the anchor that it leaves."""
    for (theirs, mine), (their_last, my_last) in zip(rounds, [(0, 0), *rounds], strict=False):
        step, outcome = (theirs - their_last) % choices, (theirs - mine) % choices
        yield {
            Stream.THEIRS: (theirs, 0),
            Stream.MINE: (mine, 0),
            Stream.BOTH: ((theirs, mine), 0),
            Stream.THEIR_STEPS: (step, theirs),
            Stream.OUTCOMES: (outcome, theirs),
            Stream.STEPS_AND_OUTCOMES: ((step, outcome), theirs),
            Stream.MY_STEPS: ((mine - my_last) % choices, mine),
        }[stream]


@pytest.mark.parametrize("choices", [2, 3])
@pytest.mark.parametrize("stream", Stream)
def test_the_counts_agree_with_a_search_of_the_whole_match(stream, choices):
    rng = random.Random(1)
    rounds = [(rng.randrange(choices), rng.randrange(choices)) for _ in range(300)]
    orders = (1, 2, 20)  # the last outgrows the first store
    ngrams = Ngrams([Table(stream, order) for order in orders], choices)
    for theirs, mine in rounds:
        ngrams.observe(theirs, mine)

    symbols, anchors = zip(*symbols_of(stream, rounds, choices), strict=True)
    for counts, order in zip(ngrams.counts(), orders, strict=True):
        for side in (THEIRS, MINE):
            followed = [
                (rounds[at][side] - anchors[at - 1] + anchors[-1]) % choices
                for at in range(order, len(rounds))
                if symbols[at - order : at] == symbols[-order:]
            ]
            assert list(counts[TOTAL, side]) == [followed.count(one) for one in range(choices)]


def test_faded_counts_follow_a_change_of_habit():
    ngrams = Ngrams([Table(Stream.THEIRS, 0)], 2)
    for choice in [0] * 50 + [1] * 5:
        ngrams.observe(choice, 0)
    assert ngrams.counts()[0, [TOTAL, FADED], THEIRS].argmax(axis=1).tolist() == [0, 1]
