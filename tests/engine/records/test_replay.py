import pytest

from playhall.commands.review.verdict import Verdict, judge
from playhall_engine.records.files import read_records
from playhall_engine.records.replay import replay
from tests.support.paths import SHARED_DATA
from tests.support.sample_records import FAIR, PAPER, ROCK, RPS, WHOT, WHOT_DEAL, lines

HUMAN_GAMES = SHARED_DATA / "avalon_humans.jsonl.gz"
MALFORMED = [1, {"type": "throw", "choice": "lizard"}]


def verdict_on(record: object) -> Verdict:
    (entry,) = read_records(lines(record).encode())
    return judge(entry)


@pytest.mark.parametrize(
    ("moves", "index", "code"),
    [
        ([[0, ROCK], MALFORMED], 1, "bad_message"),
        ([[0, ROCK], [0, ROCK], MALFORMED], 1, "illegal_move"),
        ([MALFORMED, [0, ROCK], [0, ROCK]], 0, "bad_message"),
        ([[0, ROCK], [1, PAPER], [0, ROCK]], 2, "illegal_move"),
        ([[0, ROCK], [2, PAPER]], 1, "illegal_move"),
        ([[0, {"type": "draw"}]], 0, "bad_message"),
        ([[0, ROCK], [True, PAPER]], 1, "bad_message"),
        ([[0, ROCK], PAPER], 1, "bad_message"),
    ],
)
def test_the_first_malformed_or_illegal_move_is_named(moves, index, code):
    fault = verdict_on({**RPS, "moves": moves}).fault
    assert (fault.move, fault.code) == (index, code)


@pytest.mark.parametrize(
    ("record", "cause"),
    [
        ({**RPS, "revision": 99}, "revision 99"),
        ({**RPS, "game": "chess"}, "unknown game"),
        ({**RPS, "rules": {"ruonds": 1}}, "unknown option ruonds"),
        ({**RPS, "seats": 3, "moves": [MALFORMED]}, "takes 2 seats"),
        ({**RPS, "result": {"winners": [0], "reason": "score"}}, "but the moves give"),
        ({**RPS, "result": {"winners": [1], "reason": "count"}}, "but the moves give"),
        ({**RPS, "moves": []}, "unfinished"),
        ({**WHOT, "deal": {**WHOT_DEAL, "market": ["star-4"]}}, "star-4 is named 2 times"),
        ({**WHOT, "deal": {**WHOT_DEAL, "top": "whot-20"}}, "cannot be a Whot"),
        ({**WHOT, "deal": {**WHOT_DEAL, "turn": 2}}, "not a seat"),
        ({**FAIR, "deal": {"roles": ["merlin"] * 5, "leader": 0}}, "the roles must be"),
        ({**FAIR, "commitment": "0" * 64}, "commitment"),
        ({**FAIR, "entropy": ["two", "one"]}, "seed does not follow"),
        ({**FAIR, "seed": None}, "seed does not follow"),
    ],
)
def test_other_faults_name_their_cause_and_no_move(record, cause):
    fault = verdict_on(record).fault
    assert cause in fault.message
    assert fault.move is None


def test_a_deal_is_called_fair_only_when_it_is_proved():
    roles = ["assassin", "merlin", "minion", "servant", "servant"]
    assert verdict_on(FAIR).replay.fair_deal
    for change in ({"secret": None}, {"commitment": None}, {"deal": {"roles": roles, "leader": 0}}):
        assert not verdict_on({**FAIR, **change}).replay.fair_deal


def test_a_missing_seed_is_all_zeros():
    bare = {"game": "whot", "seats": 2}
    first, second = (verdict_on(one).replay.engine for one in (bare, {**bare, "seed": "0" * 64}))
    assert first.hands == second.hands


@pytest.mark.slow
def test_games_played_by_people_replay_to_their_results():
    if not HUMAN_GAMES.exists():
        pytest.skip(f"the recorded human games are not at {HUMAN_GAMES}")
    games = 0
    for entry in read_records(HUMAN_GAMES.read_bytes()):
        assert entry.fault is None
        assert entry.record.result is not None
        assert replay(entry.record).result == entry.record.result
        games += 1
    assert games == 11_184
