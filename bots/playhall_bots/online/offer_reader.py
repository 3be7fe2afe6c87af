"""Reading a packaged bot's offer in a short-lived process. Run it as a module, with the kind.

So a worker holds a bot's libraries only once the bot is invited, and a bot that crashes or hangs
when it is imported takes no other bot with it.
"""

import asyncio
import contextlib
import faulthandler
import json
import os
import sys

from playhall_bots.catalogue import load_bot, packaged_bots
from playhall_bots.class_offer import playing
from playhall_engine.plugins import LeftOut
from playhall_protocol.errors import PlayhallError
from playhall_protocol.offers import BotOffer

IMPORT_SECONDS = 120


async def read_offer(kind: str) -> BotOffer:
    """Return a packaged bot's offer, or raise `PlayhallError` with the reason that it has none."""
    point = packaged_bots().points[kind]
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-P", "-m", __name__, kind),
        stdin=asyncio.subprocess.DEVNULL,
        stdout=asyncio.subprocess.PIPE,
    )
    assert process.stdout is not None
    try:
        if not (line := await process.stdout.readline()):
            cause = f"importing it ended the process, with status {await process.wait()}"
            raise LeftOut.because(point, "bot", cause)
    finally:
        with contextlib.suppress(ProcessLookupError):
            process.kill()  # whatever threads the bot has left running
        await process.wait()
    answer = json.loads(line)
    if "fault" in answer:
        raise PlayhallError(answer["fault"])
    return playing(BotOffer.model_validate({**answer, "games": ()}), tuple(answer["games"]))


def _print_offer(kind: str) -> None:
    faulthandler.dump_traceback_later(IMPORT_SECONDS, exit=True)  # which logs where it hung
    with os.fdopen(os.dup(1), "w") as pipe:
        os.dup2(2, 1)  # so that nothing that the bot prints is taken for the answer
        try:
            print(load_bot(kind).offer.model_dump_json(), file=pipe)
        except PlayhallError as fault:
            print(json.dumps({"fault": str(fault)[:2000]}), file=pipe)


if __name__ == "__main__":
    _print_offer(sys.argv[1])
