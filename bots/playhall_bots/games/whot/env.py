"""The PettingZoo environment for Whot!."""

from collections.abc import Iterable, Mapping, Sequence

from numpy.typing import ArrayLike

from playhall_bots.common.env import GameEnv, multi_hot
from playhall_bots.games.whot.public_state import WhotPublicState
from playhall_games.whot.models import (
    NUMBER_OF,
    PACK,
    SHAPE_OF,
    SHAPES,
    WHOT,
    Draw,
    Drew,
    Pass,
    Play,
    Shape,
    WhotMove,
    WhotRules,
    WhotTurn,
)
from playhall_games.whot.sampling import this_deal


class WhotEnv(GameEnv):
    """Whot! for 2 to 6 seats, as a PettingZoo AEC environment. `rules` are its options.

    Cards are in the pack's order: circles, triangles, crosses, squares and stars, each by rising
    number, and then the Whot. Seats are counted from the observer, in playing order. A seat that
    is knocked out terminates with the others, at the end of the game.

    Actions    Move
    0 to 48    Play that card
    49 to 53   Play a Whot, and request that shape
    54         Go to market
    55 to 108  Only when `calls` is `required`: 0 to 53 with "last card"
    The last   Only with `double_decking`: pass

    Length              Observation, in order
    50, 50              The count of each card in the hand, and in the pile since the last shuffle
    50, 5               The call card, and the shape to follow
    3                   Cards owed, cards in the market, reshuffles left (54 for that many or more)
    seats, three times  Hand sizes; whose turn it is; who is knocked out
    seats × 5           The shape on which each last went to market
    1                   Only with `double_decking`: whether the seat to move is in the middle of it
    """

    game = "whot"
    highest = len(PACK)

    def __init__(
        self,
        seats: int = 2,
        rules: Mapping[str, object] | None = None,
        render_mode: str | None = None,
    ) -> None:
        super().__init__(seats, rules, render_mode)

    def _all_moves(self) -> Sequence[WhotMove]:
        assert isinstance(self.rules, WhotRules)
        plays = [Play(card=card) for card in SHAPE_OF]
        plays += [Play(card=WHOT, request=shape) for shape in SHAPES]
        calls = [Play(card=play.card, request=play.request, announce=True) for play in plays]
        return (
            *plays,
            Draw(),
            *(calls if self.rules.calls == "required" else ()),
            *([Pass()] if self.rules.double_decking else ()),
        )

    def _encode(self, turn: WhotTurn) -> Iterable[ArrayLike]:
        table = turn.table
        around = [(turn.seat + step) % turn.seats for step in range(turn.seats)]
        pile, drew_on = _pile_and_draws(turn)
        reshuffles = self.highest if table.reshuffles_left is None else table.reshuffles_left
        return [
            multi_hot(turn.private.hand, NUMBER_OF),
            multi_hot(pile, NUMBER_OF),
            multi_hot([table.top], NUMBER_OF),
            multi_hot([table.shape], SHAPES),
            [min(table.owed, self.highest), table.market, min(reshuffles, self.highest)],
            [table.hands[seat] for seat in around],
            multi_hot([table.turn], around),
            multi_hot(table.out, around),
            [multi_hot([drew_on.get(seat)], SHAPES) for seat in around],
            [table.decking is not None] if turn.rules.double_decking else [],
        ]


def _pile_and_draws(turn: WhotTurn) -> tuple[list[str], dict[int, Shape]]:
    """Return the pile, and the shape on which each seat last went to market in this deal."""
    state, drew_on = WhotPublicState(turn.seats, turn.rules), {}
    for event in state.follow(this_deal(turn.history)):
        if isinstance(event, Drew) and event.cause == "market":
            drew_on[event.seat] = state.shape
    return state.pile, drew_on
