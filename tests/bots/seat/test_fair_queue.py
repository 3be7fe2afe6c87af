"""How a worker shares its thinking between rooms."""

import asyncio

import pytest

from playhall_bots.seat import fair_queue
from playhall_bots.seat.fair_queue import FairQueue, Urgency


async def order_of_turns(queue, *waiting):
    """These rooms and urgencies all queue up behind one who is thinking."""
    order = []

    async def think(room, urgency):
        async with queue.turn(room, lambda: urgency):
            order.append(room)

    async with queue.turn("first", lambda: Urgency.ABANDONED):
        tasks = [asyncio.create_task(think(*one)) for one in waiting]
        await asyncio.sleep(0)
        assert order == []
    await asyncio.gather(*tasks)
    return order


async def test_seventy_abandoned_tables_come_after_a_visitors_move_and_analysis():
    crowd = [(f"left {table}", Urgency.ABANDONED) for table in range(70) for _ in range(5)]
    late = [("analysis", Urgency.ANALYSIS), ("visitor", Urgency.AWAITED)]
    order = await order_of_turns(FairQueue(), *crowd, *late)
    assert (order[:2], len(order)) == (["visitor", "analysis"], 352)


async def test_among_equals_the_room_that_has_used_least_goes_first():
    queue = FairQueue()
    async with queue.turn("busy", lambda: Urgency.AWAITED):
        await asyncio.sleep(0.01)
    waiting = [("busy", Urgency.AWAITED), ("quiet", Urgency.AWAITED)]
    assert await order_of_turns(queue, *waiting) == ["quiet", "busy"]


@pytest.mark.parametrize("how", ["stuck", "cancelled"])
async def test_one_bot_cannot_stop_the_queue(how, monkeypatch):
    monkeypatch.setattr(fair_queue, "LONGEST_TURN_SECONDS", 0.01 if how == "stuck" else 600)
    queue = FairQueue()

    async def hang():
        async with queue.turn("hung", lambda: Urgency.AWAITED):
            await asyncio.Event().wait()

    hung = [asyncio.create_task(hang()) for _ in range(2)]
    await asyncio.sleep(0)
    for task in hung if how == "cancelled" else ():
        task.cancel()
    async with asyncio.timeout(30), queue.turn("next", lambda: Urgency.ABANDONED):
        assert all(task.done() for task in hung) == (how == "cancelled")
    for task in hung:
        task.cancel()
