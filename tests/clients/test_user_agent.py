from websockets.asyncio.server import serve

from playhall_clients.handshake import open_socket
from playhall_clients.terminal.net.api import Api


async def test_our_clients_name_themselves_and_no_library():
    names = []

    def note(connection, request):
        names.append(request.headers["User-Agent"])
        return None if request.path == "/ws" else connection.respond(200, "[]")

    async with serve(lambda one: one.wait_closed(), "127.0.0.1", 0, process_request=note) as server:
        address = f"127.0.0.1:{server.sockets[0].getsockname()[1]}"
        await Api(f"http://{address}").queues()
        await (await open_socket(f"ws://{address}/ws")).close()
    assert names == ["Playhall", "Playhall"]
