"""What holds for every game, under every option."""

import pickle
import random
from collections import Counter
from itertools import chain, product

import pytest
from hypothesis import given
from hypothesis import strategies as st
from playhall_protocol.games import GAMES, Move

from playhall_engine.engine import Engine
from playhall_engine.record_files import read_records
from playhall_engine.replay import Replay
from playhall_games.avalon.models import EVIL_ROLES, Assassinate, Inspect, Propose, Quest, Vote
from playhall_games.duel.models import CHOICES, Throw
from playhall_games.whot.models import NUMBER_OF, PACK, WHOT, DealEnded, Draw, Play
from playhall_protocol.codec import encode
from playhall_protocol.errors import Refused
from playhall_protocol.records import Record
from tests.games.tables import random_move, seeded, setups

every_game = pytest.mark.parametrize("game", GAMES)

PROBES: list[Move] = [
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


def play_out(engine: Engine, rng: random.Random) -> list[tuple[int, Move]]:
    moves = []
    while engine.result is None:
        moves.append(random_move(engine, rng))
        engine.play(*moves[-1])
    return moves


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
        if move not in listed:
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


@every_game
@seeded
@given(data=st.data())
def test_games_end_and_cards_are_conserved(game, data):
    setup = data.draw(setups(game))
    engine, rng = setup.start(), random.Random(setup.seed)
    for _ in range(1000 * setup.seats):
        engine.play(*random_move(engine, rng))
        if game == "whot":
            assert Counter(chain(engine.pile, engine.market, *engine.hands)) == Counter(PACK)
        if engine.result:
            break
    assert engine.result.winners
    assert list(engine.result.winners) == sorted(set(engine.result.winners))
    assert not engine.to_move()
    assert not any(engine.moves(seat) for seat in range(setup.seats))


@every_game
@seeded
@given(data=st.data())
def test_listed_moves_are_exactly_the_accepted_ones(game, data):
    setup = data.draw(setups(game))
    engine, rng = setup.start(), random.Random(setup.seed)
    moves = play_out(setup.start(), rng)
    checked = rng.sample(range(len(moves)), 2)
    for index, (seat, move) in enumerate(moves):
        if index in checked:
            listed = list(engine.moves(seat))
            assert len(set(listed)) == len(listed)
            for legal in rng.sample(listed, min(len(listed), 6)):
                clone(engine).play(seat, legal)
            before = pickle.dumps(engine)
            for anyone in (seat, rng.randrange(setup.seats), setup.seats):
                assert {code for code, _ in refusals(engine, anyone)} == {"illegal_move"}
            assert pickle.dumps(engine) == before
        engine.play(seat, move)


@every_game
@seeded
@given(data=st.data())
def test_a_record_replays_to_the_same_states(game, data):
    setup = data.draw(setups(game))
    finished, engine = setup.start(), setup.start()
    record = Record(
        game=game,
        seats=setup.seats,
        rules=setup.rules.model_dump(mode="json"),
        seed=setup.seed.hex(),
        moves=play_out(finished, random.Random(setup.seed)),
        result=finished.result,
    )
    (entry,) = read_records(encode(record, "json"))
    replay = Replay(entry.record)
    for step, (seat, move) in zip(replay.steps(), record.moves, strict=True):
        assert step.events == engine.play(seat, move)
        assert replay.engine.table() == engine.table()
        assert replay.engine.private(seat) == engine.private(seat)
    assert all(shown(replay.engine, seat) == shown(finished, seat) for seat in range(setup.seats))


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
        if phase != (phase := engine.phase):
            assert_alike(engine, twin, viewer)
        seat, move = random_move(engine, rng)
        if isinstance(move, Quest) and not same_side(seat):
            move = Quest(success=True)  # the one card that both can play
        tells = isinstance(move, Inspect) and seat == viewer and not same_side(move.target)
        if tells or isinstance(move, Assassinate):
            break
        engine.play(seat, move)
        twin.play(seat, move)
