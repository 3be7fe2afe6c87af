"""What holds under every option. The secrecy tests here do not rely on a game's `fill_in`."""

import pickle
import random
from collections import Counter
from itertools import chain, product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from playhall import Model
from playhall.testing import check_game
from playhall_engine.engine import Engine
from playhall_engine.installed import find_game
from playhall_games.avalon.models import EVIL_ROLES, Assassinate, Inspect, Propose, Quest, Vote
from playhall_games.duel.models import CHOICES, Throw
from playhall_games.whot.models import NUMBER_OF, PACK, WHOT, DealEnded, Draw, Play
from playhall_protocol.codec import encode
from playhall_protocol.errors import Refused
from tests.support.tables import random_move, seeded, setups

PROBES: list[Model] = [
    Draw(),
    *(Play(card=card) for card in NUMBER_OF),
    *(Play(card=card, request="star") for card in (WHOT, "circle-3")),
    *(Play(card=card, announce=True) for card in NUMBER_OF),
    *(Propose(team=range(first, first + size)) for first, size in product((0, 7), range(7))),
    Propose(team=(0, 0)),
    *(Vote(approve=choice) for choice in (True, False)),
    *(Quest(success=choice) for choice in (True, False)),
    *(kind(target=target) for kind, target in product((Inspect, Assassinate), range(11))),
    *(Throw(choice=choice) for choice in chain(*CHOICES.values())),
]


def clone(engine: Engine) -> Engine:
    return pickle.loads(pickle.dumps(engine))


def shown(engine: Engine, seat: int | None) -> list[bytes]:
    """All that a seat, or a spectator, is sent."""
    parts = [engine.table(), *engine.events, *filter(None, [engine.result])]
    if seat is not None:
        parts += [engine.private(seat), *engine.moves(seat)]
    return [encode(part, "json") for part in parts]


def refusals(engine: Engine, seat: int) -> list[tuple[str, str]]:
    """The error for each probe that is not a listed move."""
    listed, errors = set(engine.moves(seat)), []
    for move in PROBES:
        if move not in listed and isinstance(move, find_game(engine.game).move):
            try:
                engine.play(seat, move)
            except Refused as refusal:
                errors.append((refusal.code, refusal.message))
            else:
                pytest.fail(f"{move!r} was accepted but not listed")
    return errors


def assert_alike(engine: Engine, twin: Engine, seat: int | None) -> None:
    assert shown(engine, seat) == shown(twin, seat)
    if seat is not None:
        assert refusals(engine, seat) == refusals(twin, seat)


@pytest.mark.parametrize("game", ["whot", "avalon"])
@settings(seeded, max_examples=25)
@given(data=st.data())
@pytest.mark.slow
def test_it_conforms_under_any_options(game, data):
    setup = data.draw(setups(game))
    seed = int.from_bytes(setup.seed[:4])
    check_game(find_game(game), seats=setup.seats, rules=setup.options, seed=seed, games=1)


@seeded
@given(setup=setups("whot"))
def test_cards_are_conserved_and_somebody_wins(setup):
    engine, rng = setup.start(), random.Random(setup.seed)
    for _ in range(1000 * setup.seats):
        engine.play(*random_move(engine, rng))
        assert Counter(chain(engine.pile, engine.market, *engine.hands)) == Counter(PACK)
        if engine.result:
            break
    assert engine.result.winners
    assert list(engine.result.winners) == sorted(set(engine.result.winners))


@pytest.mark.parametrize("game", ["avalon", "rps", "oracle"])
@seeded
@given(data=st.data())
def test_a_choice_is_secret_until_all_have_chosen(game, data):
    setup = data.draw(setups(game))
    engine, rng = setup.start(), random.Random(setup.seed)
    while engine.result is None:
        seat, move = random_move(engine, rng)
        others = [other for other in engine.moves(seat) if other != move]
        check = others and len(engine.to_move()) > 1 and rng.random() < 0.2
        twin = clone(engine) if check else None
        engine.play(seat, move)
        if twin:
            twin.play(seat, others[0])
            assert_alike(engine, twin, rng.choice([None, *set(range(setup.seats)) - {seat}]))


@seeded
@given(setup=setups("whot"), length=st.integers(0, 60), data=st.data())
def test_unseen_cards_change_nothing_that_a_seat_is_sent(setup, length, data):
    viewer = data.draw(st.sampled_from([None, *range(setup.seats)]))
    dealt, rng = setup.start(), random.Random(setup.seed)
    cards, size = [*chain(*dealt.hands), *dealt.market], setup.rules.hand_size

    def start(order: list[str]) -> Engine:
        hands = [order[seat * size : (seat + 1) * size] for seat in range(setup.seats)]
        market = order[setup.seats * size :]
        return setup.start({"hands": hands, "top": dealt.pile[0], "market": market, "turn": 0})

    # The end of a deal shows every hand, so stop short of it.
    scout, engine, moves = start(cards), start(cards), []
    for _ in range(length):
        seat, move = random_move(scout, rng)
        if any(isinstance(event, DealEnded) for event in scout.play(seat, move)):
            break
        engine.play(seat, move)
        moves.append((seat, move))

    seen = {move.card for _, move in moves if isinstance(move, Play)}
    seen.update(engine.hands[viewer] if viewer is not None else [])
    places = [place for place, card in enumerate(cards) if card not in seen]
    moved = dict(zip(places, rng.sample(places, len(places)), strict=True))
    twin = start([cards[moved.get(place, place)] for place in range(len(cards))])
    for seat, move in moves:
        twin.play(seat, move)
    assert_alike(engine, twin, viewer)


@seeded
@given(setup=setups("avalon"), data=st.data())
def test_unseen_roles_change_nothing_that_a_seat_is_sent(setup, data):
    viewer = data.draw(st.sampled_from([None, *range(setup.seats)]))
    engine, rng = setup.start(), random.Random(setup.seed)
    twin = clone(engine)
    for _ in range(20):
        roles = list(twin.roles)
        first, second = rng.sample(range(setup.seats), 2)
        roles[first], roles[second] = roles[second], roles[first]
        swapped = setup.start({"roles": roles, "leader": engine.leader})
        if viewer is None or swapped.private(viewer) == engine.private(viewer):
            twin = swapped

    def same_side(seat: int) -> bool:
        return (engine.roles[seat] in EVIL_ROLES) == (twin.roles[seat] in EVIL_ROLES)

    phase = None
    while engine.result is None:
        if phase != (phase := engine.phase()):
            assert_alike(engine, twin, viewer)
        seat, move = random_move(engine, rng)
        if isinstance(move, Quest) and not same_side(seat):
            move = Quest(success=True)  # the one card that both can play
        tells = isinstance(move, Inspect) and seat == viewer and not same_side(move.target)
        if tells or isinstance(move, Assassinate):
            break
        engine.play(seat, move)
        twin.play(seat, move)
