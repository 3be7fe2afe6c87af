"""Which moves a hand allows. Everything here uses only what the seat to move can see."""

from collections.abc import Sequence

from playhall_games.whot.models import (
    NUMBER_OF,
    SHAPE_OF,
    SHAPES,
    WHOT,
    Draw,
    Play,
    Shape,
    WhotMove,
    WhotRules,
)

DRAW = Draw()


def _plays(card: str, announces: Sequence[bool]) -> tuple[Play, ...]:
    requests: Sequence[Shape | None] = SHAPES if card == WHOT else [None]
    return tuple(
        Play(card=card, request=request, announce=announce)
        for request in requests
        for announce in announces
    )


# Moves are immutable, so each is built once.
_PLAYS = {card: _plays(card, [False]) for card in NUMBER_OF}
_PLAYS_WITH_CALL = {card: _plays(card, [True, False]) for card in NUMBER_OF}


def is_special(card: str, rules: WhotRules) -> bool:
    return card == WHOT or NUMBER_OF[card] in rules.specials


def playable(hand: Sequence[str], top: str, shape: Shape, owed: int, rules: WhotRules) -> list[str]:
    """The cards that may be played, each once, in the hand's order."""
    number = NUMBER_OF[top]
    if owed:
        defends = rules.defence != "none"
        cards = [
            card
            for card in hand
            if (rules.whot_blocks if card == WHOT else defends and NUMBER_OF[card] == number)
        ]
    else:
        cards = [
            card
            for card in hand
            if card == WHOT or SHAPE_OF[card] == shape or NUMBER_OF[card] == number
        ]
    if len(hand) == 1 and rules.finish_on_special == "refused" and is_special(hand[0], rules):
        return []
    return list(dict.fromkeys(cards)) if cards.count(WHOT) > 1 else cards


def legal_moves(
    hand: Sequence[str], top: str, shape: Shape, owed: int, rules: WhotRules
) -> list[WhotMove]:
    plays = _PLAYS_WITH_CALL if len(hand) == 2 and rules.calls == "required" else _PLAYS
    moves: list[WhotMove] = []
    for card in playable(hand, top, shape, owed, rules):
        moves += plays[card]
    moves.append(DRAW)
    return moves


def why_illegal(
    move: Play, hand: Sequence[str], top: str, shape: Shape, owed: int, rules: WhotRules
) -> str:
    if move.card not in hand:
        return f"you do not hold {move.card}"
    if move.card in playable(hand, top, shape, owed, rules):
        if move.card == WHOT and move.request is None:
            return "a Whot must come with a request for a shape"
        if move.card != WHOT and move.request is not None:
            return "only a Whot can request a shape"
        return "announce only when calls are required and the play leaves you one card"
    if len(hand) == 1 and rules.finish_on_special == "refused" and is_special(move.card, rules):
        return "at this table you cannot finish on a special card or a Whot"
    if owed:
        return f"you owe {owed} cards, and {move.card} is no defence"
    if top == WHOT:
        return f"{shape} was requested, so {move.card} cannot follow"
    return f"{move.card} matches neither the shape nor the number of {top}"
