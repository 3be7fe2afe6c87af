"""How much of the event loop one connection may take, over HTTP or a WebSocket."""

import asyncio

# A read can bring 40,000 tiny frames or thousands of requests. About this many bytes of them are
# taken in each turn of the loop, so a flood delays other connections by a millisecond or two.
CHUNK_BYTES = 1024
# Longer input can take milliseconds to refuse. Its sender then waits this many times as long,
# which holds it to a twentieth of the server's time.
REST_FACTOR = 20
# A flood rests between chunks. It would otherwise keep the loop from ever idling, and the thread
# that commits would wait hundreds of milliseconds for Python's lock.
FLOOD_REST_SECONDS = 0.01
CLOSE_SECONDS = 2  # for a client to close its side, once we have said our last


def end_writing(transport: asyncio.Transport) -> None:
    """Close our side only, since closing on unread input could destroy our last words."""
    if transport.can_write_eof():
        transport.write_eof()
    else:  # TLS, which waits for the client by itself
        transport.close()
