"""Run a check: open a room with random opponents, and the relay that the bot connects to."""

import asyncio
import contextlib
from collections.abc import Callable

from playhall_bots.arena.contest.program import Program
from playhall_bots.catalogue import load_bot
from playhall_bots.check.observer import Observer
from playhall_bots.check.relay import relay
from playhall_bots.check.report import CheckReport
from playhall_bots.check.series import CheckPlan, SeriesRunner
from playhall_bots.seat.runner import SeatRunner
from playhall_clients.client import Client, connect
from playhall_protocol.errors import PlayhallError


async def check_bot(
    plan: CheckPlan, server: str, invite: Callable[[str, str], object]
) -> CheckReport:
    """Check a bot on the server at this URL. `invite` is given the address and room to join."""
    async with contextlib.AsyncExitStack() as stack:
        host = await stack.enter_async_context(connect(server, name="Check", bot=True))
        rules = plan.rules.model_dump(mode="json")
        room = await host.create(plan.game, plan.seats, rules=rules, clock=plan.clock, watch=True)
        opponents = set()
        for number in range(1, plan.seats):
            opponent = await stack.enter_async_context(
                connect(server, name=f"Random {number}", bot=True)
            )
            await opponent.join(room.code)
            opponents.add(opponent.welcome.player)
            stack.callback(asyncio.create_task(_play_randomly(opponent)).cancel)

        observer = Observer(room.code, plan.clock)
        url = await stack.enter_async_context(relay(server, plan.port, observer))
        program = Program(plan.command, url, room.code) if plan.command else None
        if program:
            stack.push_async_callback(asyncio.to_thread, program.stop)
        invite(url, room.code)
        series = SeriesRunner(plan, host, opponents, observer, program)
        await series.run()
        faults = observer.findings.faults()
        return CheckReport(
            passed=not faults,
            game=plan.game,
            games=series.played,
            moves=len(observer.answered),
            resumed=observer.resumed,
            faults=faults,
            remarks=observer.findings.remarks(),
        )


async def _play_randomly(client: Client) -> None:
    with contextlib.suppress(PlayhallError):  # the server stops under it
        async for _ in SeatRunner(client, load_bot("random")).results():
            pass
