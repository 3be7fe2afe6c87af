import pytest

from playhall_engine.special_names import awaited_seats, living_seats


@pytest.mark.parametrize(
    ("table", "awaited"),
    [
        ({"turn": 0}, [0]),
        ({"turn": 1, "waiting": (0, 2)}, [0, 2]),
        ({"turn": 1, "waiting": []}, []),
        ({"turn": None}, []),
        ({"turn": "river", "waiting": True}, []),
        ({"turn": 1, "waiting": [True, False]}, [1]),
        ({"waiting": ["K♥"]}, []),
    ],
)
def test_only_seats_are_awaited(table, awaited):
    assert awaited_seats(table) == awaited


def test_flags_by_seat_are_not_taken_for_living_seats():
    assert living_seats({"alive": [0, 2]}) == [0, 2]
    assert living_seats({"alive": [True, False]}) == living_seats({"alive": 3}) == []
