"""The deck, and the ranking of poker hands."""

from collections import Counter

RANKS = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"]
DECK = {rank + suit: value for value, rank in enumerate(RANKS, 2) for suit in "♣♦♥♠"}
ACE = 14
WORDS = "two three four five six seven eight nine ten jack queen king ace"
NAMES = dict(enumerate(WORDS.split(), 2))
# Each kind of hand, from the worst, and how one is named by the ranks that decide it.
KINDS = {
    "a high card": "{0} high",
    "a pair": "a pair of {0}s",
    "two pair": "two pair, {0}s and {1}s",
    "three of a kind": "three {0}s",
    "a straight": "a straight to the {0}",
    "a flush": "a flush, {0} high",
    "a full house": "a full house, {0}s and {1}s",
    "four of a kind": "four {0}s",
    "a straight flush": "a straight flush to the {0}",
}


def strength(cards: list[str]) -> tuple[int, ...]:
    """Rank the best five of five to seven cards: an index into `KINDS`, and then the tie-breaks."""
    values = sorted((DECK[card] for card in cards), reverse=True)
    suit, suited = Counter(card[-1] for card in cards).most_common(1)[0]
    if suited >= 5:  # seven cards cannot hold a full house or four of a kind as well
        flush = sorted((DECK[card] for card in cards if card[-1] == suit), reverse=True)
        return (8, top) if (top := straight(flush)) else (5, *flush[:5])
    (first, most), (second, next_most) = Counter(values).most_common(2)
    kickers = [value for value in values if value != first]
    if most == 4:
        return (7, first, kickers[0])
    if most == 3 and next_most >= 2:
        return (6, first, second)
    if top := straight(values):
        return (4, top)
    if most == 3:
        return (3, first, *kickers[:2])
    if next_most == 2:
        return (2, first, second, max(value for value in kickers if value != second))
    return (1, first, *kickers[:3]) if most == 2 else (0, *values[:5])


def straight(values: list[int]) -> int:
    """Return the top of the highest run of five, or 0. An ace is both high and low."""
    held = {*values, 1} if ACE in values else set(values)
    return max((top for top in held if held.issuperset(range(top - 4, top))), default=0)


def hand_name(cards: list[str]) -> str:
    kind, *ranks = strength(cards)
    name = list(KINDS.values())[kind].format(*(NAMES[rank] for rank in ranks))
    return name.replace("sixs", "sixes")
