"""The chart of suspicion after a game."""

from playhall_bots.games.werewolf.analysis import analyse
from playhall_engine.records.replay import Replay
from playhall_protocol.records import Record
from tests.support.villages import FIVE


def chart(*talk):
    """Seat 0, the werewolf, is voted out on the first day."""
    moves = [[seat, {"type": "night", "target": None}] for seat in range(5)]
    moves += [[seat, {"type": "vote", "target": 0 if seat else None}] for seat in range(5)]
    record = {
        "game": "werewolf",
        "seats": 5,
        "rules": {"roles": FIVE.split()[:3]},
        "deal": {"roles": FIVE.split()},
        "moves": moves,
        "talk": [{"at": 5, **line} for line in talk],
    }
    return analyse(Replay(Record.model_validate(record)))


def test_it_follows_the_claims_and_does_not_peek_at_the_ending():
    silent = chart()
    assert (silent.at, silent.series) == ((0, 5, 10), ((40, 40, 40),) * 5)
    accused = chart({"seat": 2, "claim": {"type": "saw", "seat": 0, "evil": True}})
    assert accused.series[0][1] == 40 and 60 < accused.series[0][2] < 100
    assert accused.turning_point == 2


def test_it_ignores_whispers_and_claims_about_seats_that_do_not_exist():
    whisper = {"seat": 0, "claim": {"type": "saw", "seat": 2, "evil": True}, "to": "wolves"}
    nonsense = {"seat": 2, "claim": {"type": "saw", "seat": 9, "evil": True}}
    assert chart(whisper, nonsense) == chart()
