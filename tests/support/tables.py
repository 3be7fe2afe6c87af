"""Setting up games for tests: by hand, or at random over every option."""

import random
from dataclasses import dataclass

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st

from playhall_engine.engine import Engine
from playhall_engine.installed import find_game
from playhall_games.avalon.engine import Avalon
from playhall_games.avalon.models import EVIL_SEATS, SHOOTERS, Propose, Quest, Vote
from playhall_games.whot.engine import Whot
from playhall_games.whot.models import SPECIALS
from playhall_protocol.base import Model

seeded = settings(
    derandomize=True, deadline=None, max_examples=40, suppress_health_check=[HealthCheck.too_slow]
)

MARKET = "square-3 square-7 square-10 square-11 square-13 cross-3 cross-7 cross-10 cross-11"
FIVE = "merlin servant servant assassin minion"
TEN = "merlin percival servant servant servant servant assassin morgana mordred oberon"


def whot(*hands: str, top: str = "circle-7", market: str = MARKET, **options: object) -> Whot:
    """A game with seat 0 to move. Each hand is its cards, separated by spaces."""
    deal = {"hands": [h.split() for h in hands], "top": top, "market": market.split(), "turn": 0}
    return Setup("whot", len(hands), options, bytes(32)).start(deal)


def avalon(cast: str = FIVE, **options: object) -> Avalon:
    """A game with these roles by seat, and seat 0 to lead."""
    roles = cast.split()
    named = [role for role in roles if role not in ("servant", "minion")]
    setup = Setup("avalon", len(roles), {"roles": named, **options}, bytes(32))
    return setup.start({"roles": roles, "leader": 0})


def put_to_vote(game: Avalon, team: list[int], ayes: int) -> None:
    game.play(game.leader, Propose(team=team))
    for seat in range(game.seats):
        game.play(seat, Vote(approve=seat < ayes))


def run_quest(game: Avalon, *failing: int, including: tuple[int, ...] = ()) -> None:
    """Send these seats, with the lowest others to make up the team."""
    size = game.table().team_sizes[len(game.quests)]
    team = list(dict.fromkeys([*failing, *including, *range(game.seats)]))[:size]
    put_to_vote(game, team, game.seats)
    for seat in team:
        game.play(seat, Quest(success=seat not in failing))


@dataclass(frozen=True)
class Setup:
    game: str
    seats: int
    options: dict[str, object]
    seed: bytes

    @property
    def rules(self):
        return find_game(self.game).parse_rules(self.seats, self.options)

    def start(self, deal: dict[str, object] | None = None) -> Engine:
        return find_game(self.game).start(self.seats, self.rules, self.seed, deal)


def random_move(engine: Engine, rng: random.Random) -> tuple[int, Model]:
    """Any legal move, leaning to those that take a game further."""
    seat = rng.choice(engine.to_move())
    moves = engine.moves(seat)
    return seat, moves[0] if rng.random() < 0.5 else rng.choice(moves)


_WHOT_OPTIONS = st.fixed_dictionaries(
    {
        "hand_size": st.integers(3, 8),
        "specials": st.just(list(SPECIALS)) | st.lists(st.sampled_from(SPECIALS), unique=True),
        "defence": st.sampled_from(["stack", "pass", "cancel", "none"]),
        "whot_blocks": st.booleans(),
        "market_continues": st.booleans(),
        "star_skips_two": st.booleans(),
        "finish_on_special": st.sampled_from(["wins", "refused", "draws"]),
        "reshuffles": st.sampled_from([0, 1, 2, None]),
        "calls": st.sampled_from(["auto", "required"]),
        "knockout": st.booleans(),
        "double_decking": st.booleans(),
        "semi_last_card": st.booleans(),
    }
)

_WEREWOLF_OPTIONS = st.fixed_dictionaries(
    {
        "first_kill": st.booleans(),
        "reveal": st.booleans(),
        "tie": st.sampled_from(["nobody", "lot"]),
    }
)


@st.composite
def _avalon_options(draw, seats: int) -> dict[str, object]:
    evil = draw(st.lists(st.sampled_from(SHOOTERS), unique=True, max_size=EVIL_SEATS[seats]))
    merlin = bool(evil) and draw(st.booleans())
    return {
        "roles": [*evil, *["merlin"] * merlin, *["percival"] * draw(st.booleans())],
        "shooter": draw(st.sampled_from([None, *evil])) if merlin else None,
        "lady": draw(st.booleans()),
    }


@st.composite
def setups(draw, game: str) -> Setup:
    seats = draw(st.integers(find_game(game).min_seats, find_game(game).max_seats))
    if game == "whot":
        options = draw(_WHOT_OPTIONS)
    elif game == "avalon":
        options = draw(_avalon_options(seats))
    elif game == "werewolf":
        options = draw(_WEREWOLF_OPTIONS)
    else:
        options = {"rounds": draw(st.integers(1, 6))}
    return Setup(game, seats, options, draw(st.binary(min_size=32, max_size=32)))
