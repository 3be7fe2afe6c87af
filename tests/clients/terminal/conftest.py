from contextlib import AsyncExitStack

import pytest

from playhall_clients.client import connect


@pytest.fixture
async def guest(server):
    """Connect other people, who have no screen: `await guest("Bola")`."""
    async with AsyncExitStack() as stack:
        yield lambda name, **how: stack.enter_async_context(connect(server.url, name=name, **how))
