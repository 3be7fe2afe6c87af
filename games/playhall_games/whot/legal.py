"""The legal moves of Whot!, worked out from only what the seat to move can see."""

from collections.abc import Sequence

from playhall_games.whot.models import (
    NUMBER_OF,
    SHAPE_OF,
    SHAPES,
    WHOT,
    Draw,
    Pass,
    Play,
    Shape,
    WhotMove,
    WhotRules,
    WhotTable,
    card_name,
)

DRAW = Draw()
PASS = Pass()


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
    """Return the cards that may be played, each once, in the hand's order."""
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


def is_called(cards_left: int, rules: WhotRules) -> bool:
    """Return whether a play that leaves this many cards comes with a call."""
    return cards_left == 1 or (cards_left == 2 and rules.semi_last_card)


def legal_moves(
    hand: Sequence[str], top: str, shape: Shape, owed: int, decking: int | None, rules: WhotRules
) -> list[WhotMove]:
    """Return the plays, each with its call before the same without, then the draw or the pass."""
    must_call = rules.calls == "required" and is_called(len(hand) - 1, rules)
    plays = _PLAYS_WITH_CALL if must_call else _PLAYS
    if decking:
        cards = [card for card in hand if NUMBER_OF[card] == decking]
    else:
        cards = playable(hand, top, shape, owed, rules)
    moves: list[WhotMove] = []
    for card in cards:
        moves += plays[card]
    moves.append(PASS if decking else DRAW)
    return moves


def why_illegal(move: WhotMove, hand: Sequence[str], table: WhotTable, rules: WhotRules) -> str:
    if isinstance(move, Pass):
        instead = f"pick {table.owed}" if table.owed else "go to market"
        return f"you can pass only to stop double decking: play a card, or {instead}"
    if isinstance(move, Play) and move.card not in hand:
        return f"you do not hold {card_name(move.card)}"
    if isinstance(move, Draw) or table.decking not in (None, NUMBER_OF[move.card]):
        return f"you have played your card: add another {table.decking}, or pass"
    if move.card in playable(hand, table.top, table.shape, table.owed, rules):
        return _why_wrong_call(move, rules)
    name, number = card_name(move.card), NUMBER_OF[table.top]
    if len(hand) == 1 and rules.finish_on_special == "refused" and is_special(move.card, rules):
        return "at this table you cannot finish on a special card or a Whot"
    if table.owed:
        defences = [f"a {number}"] * (rules.defence != "none") + ["a Whot"] * rules.whot_blocks
        answer = f"only {' or '.join(defences)}" if defences else "at this table no card"
        return f"you owe {table.owed} cards, and {answer} can defend"
    if table.top == WHOT:
        return f"{table.shape} was requested, so {name} cannot follow"
    return f"{name} is neither a {table.shape} nor {'an' if number in (8, 11) else 'a'} {number}"


def _why_wrong_call(move: Play, rules: WhotRules) -> str:
    """Explain a move whose card may be played, but not with this request or call."""
    if move.card == WHOT and move.request is None:
        return "a Whot must come with a request for a shape"
    if move.card != WHOT and move.request is not None:
        return "only a Whot can request a shape"
    if rules.calls == "auto":
        return "there is no need to announce: at this table last card is called for you"
    left = "one card or two" if rules.semi_last_card else "one card"
    return f"announce only when the play leaves you {left}"
