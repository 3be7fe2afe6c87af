"""The examples for the `finder` networks: people's Merlins, and `sleuth`'s at the same tables."""

import random
from collections.abc import Iterable, Iterator

import numpy as np

from playhall_bots.common.arrays import Floats
from playhall_bots.games.avalon.crowd import CrowdBot
from playhall_bots.games.avalon.people.examples import Example, RecordedGame
from playhall_bots.games.avalon.people.model import HumanModel
from playhall_bots.games.avalon.people.public_history import public_history
from playhall_bots.games.avalon.sleuth.player import SleuthBot
from playhall_bots.games.avalon.sleuth.shot import finder_inputs, table_features
from playhall_engine.turn import turn_at
from playhall_games.avalon import AVALON
from playhall_games.avalon.engine import Avalon
from playhall_games.avalon.models import Quested, Shot, can_see

MOST_SEATS = 7  # larger tables take far longer to play, and the features carry over to them
SLEUTH_SHARES = (1.0, 1.0, 0.7, 0.3)  # of a table's seats; each game draws one


def came_to_a_shot(games: Iterable[RecordedGame]) -> list[RecordedGame]:
    """Return the games to learn from, in order of cast so that each one's deals are listed once."""
    shots = (game for game in games if game.history and isinstance(game.history[-1], Shot))
    small = (game for game in shots if len(game.roles) <= MOST_SEATS)
    return sorted(small, key=lambda game: sorted(game.roles))


def finder_examples(
    games: Iterable[RecordedGame], model: HumanModel, seed: int
) -> Iterator[Example]:
    """Yield the examples from each game, and after every second one from bots at the same table."""
    rng = random.Random(f"finder/{seed}")
    for number, game in enumerate(games):
        yield from _examples(game, model, by_bots=False)
        if number % 2 == 0:
            yield from _examples(_bots_game(game, model, rng), model, by_bots=True)


def shooters_inputs(game: RecordedGame, model: HumanModel) -> tuple[Floats, Floats]:
    """Return `finder_inputs` for the shooter at the end of a game."""
    role, shooter = game.rules.shooter, game.roles.index(game.rules.shooter)
    assert role is not None
    others = (seat for seat in range(len(game.roles)) if seat != shooter)
    sees = tuple(seat for seat in others if can_see(role, game.roles[seat]))
    public = public_history(len(game.roles), game.rules, game.history)
    return finder_inputs(model, public, shooter, role, sees)


def _bots_game(like: RecordedGame, model: HumanModel, rng: random.Random) -> RecordedGame:
    """Play `sleuth`s and imitators of people, who have this model's policy and not `crowd`'s."""
    sleuth = type("Sleuth", (SleuthBot,), {"weights": staticmethod(lambda: model)})
    imitator = type("Imitator", (CrowdBot,), {"weights": staticmethod(lambda: model.policy)})
    share = rng.choice(SLEUTH_SHARES)
    bots = [sleuth() if rng.random() < share else imitator() for _ in like.roles]
    engine = AVALON.start(len(bots), like.rules, rng.randbytes(32))
    assert isinstance(engine, Avalon)
    while engine.result is None:
        seat = engine.to_move()[0]
        engine.play(seat, bots[seat].choose(turn_at(engine, seat, rng)))
    return RecordedGame(engine.rules, engine.roles, engine.events, engine.quest_cards)


def _examples(game: RecordedGame, model: HumanModel, *, by_bots: bool) -> Iterator[Example]:
    """Yield a game as its shooter saw it, with Merlin's place among the candidates."""
    if not any(isinstance(event, Quested) for event in game.history):
        return
    features, chances = shooters_inputs(game, model)
    among = np.flatnonzero(chances)
    merlin = np.flatnonzero(among == game.roles.index("merlin"))
    yield "finder", len(among), (features[None, among], np.log(chances[None, among]), merlin)
    if isinstance(game.history[-1], Shot):  # as all the people's did, or the ending would tell
        yield "finder.bots", 2, (table_features(features, chances)[None], np.array([by_bots]))
