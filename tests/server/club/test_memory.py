"""A long tournament leaves nothing that only a full collection of garbage would free."""

import gc
from collections import Counter

import networkx
import pytest

from playhall_server.rooms.log.match import Match
from playhall_server.rooms.room import Room
from tests.support.club import play_through, tournament


@pytest.fixture
def no_collection():
    gc.collect()
    gc.disable()
    yield
    gc.enable()


def kept():
    objects = gc.get_objects()
    counts = Counter(map(type, objects))
    edges = sum(one.number_of_edges() for one in objects if type(one) is networkx.Graph)
    return Counter(rooms=counts[Room], matches=counts[Match], edges=edges)


async def test_a_swiss_keeps_only_its_latest_tables(bench, no_collection):
    before = kept()
    director, guests = await tournament(bench, 8, "swiss", rounds=6)
    await play_through(bench, director, guests)
    assert kept() - before == {"rooms": 4, "matches": 4}
