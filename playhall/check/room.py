"""Setting a check up: a private server, a room with opponents in it, and the relay."""

import asyncio
import contextlib
import tempfile
from collections.abc import AsyncIterator, Callable
from pathlib import Path

from playhall.check.observer import Observer
from playhall.check.relay import relay
from playhall.check.report import Report
from playhall.check.series import Plan, Series
from playhall.program import Program
from playhall_bots.catalogue import load_bot
from playhall_bots.runner import SeatRunner
from playhall_clients.client import Client, connect
from playhall_protocol.errors import PlayhallError
from playhall_server.app.server import run_server
from playhall_server.operations.settings import Settings


async def check_bot(plan: Plan, invite: Callable[[str, str], object]) -> Report:
    """`invite` is given the address and the room's code, once the bot can join."""
    async with contextlib.AsyncExitStack() as stack:
        server = await stack.enter_async_context(_private_server())
        host = await stack.enter_async_context(connect(server, name="Check", bot=True))
        rules = plan.rules.model_dump(mode="json")
        room = await host.create(plan.game, plan.seats, rules=rules, clock=plan.clock, watch=True)
        ours = set()
        for number in range(1, plan.seats):
            rival = await stack.enter_async_context(
                connect(server, name=f"Random {number}", bot=True)
            )
            await rival.join(room.code)
            ours.add(rival.welcome.player)
            stack.callback(asyncio.create_task(_oppose(rival)).cancel)

        observer = Observer(room.code, plan.clock)
        url = await stack.enter_async_context(relay(server, plan.port, observer))
        program = Program(plan.command, url, room.code) if plan.command else None
        if program:
            stack.push_async_callback(asyncio.to_thread, program.stop)
        invite(url, room.code)
        series = Series(plan, host, ours, observer, program)
        await series.run()
        faults = observer.findings.faults()
        return Report(
            passed=not faults,
            game=plan.game,
            games=series.played,
            moves=len(observer.answered),
            resumed=observer.resumed,
            faults=faults,
            remarks=observer.findings.remarks(),
        )


@contextlib.asynccontextmanager
async def _private_server() -> AsyncIterator[str]:
    with tempfile.TemporaryDirectory(prefix="playhall-check-") as name:
        folder = Path(name)
        # Built without the environment, whose PLAYHALL_DB may name a real database.
        settings = Settings.model_construct(port=0, data_dir=folder, no_limits=True)
        async with run_server(settings, folder / "no-pages") as running:
            yield running.worker_url


async def _oppose(client: Client) -> None:
    with contextlib.suppress(PlayhallError):  # the server stops under it
        async for _ in SeatRunner(client, load_bot("random")).results():
            pass
