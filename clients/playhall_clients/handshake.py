"""Open a WebSocket to a server, and send `hello` on it."""

import ssl

from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import (
    ConnectionClosed,
    InvalidMessage,
    InvalidProxy,
    InvalidStatus,
    WebSocketException,
)

from playhall_clients.user_agent import USER_AGENT
from playhall_protocol.base import printable
from playhall_protocol.codec import decode_message, encode_request
from playhall_protocol.errors import PlayhallError, Refused
from playhall_protocol.to_client import Error, Welcome
from playhall_protocol.to_server import Hello

OPEN_TIMEOUT = 10.0
# The seconds between pings, and for an answer. A person must soon be told of a silent server.
PROGRAM_PINGS, PERSON_PINGS = (10, 20), (3, 6)


class Disconnected(PlayhallError):
    """The server cannot be reached, or the connection broke before it answered."""


async def open_socket(
    url: str, proxy: str | bool = False, *, for_person: bool = False
) -> ClientConnection:
    """Open a WebSocket, or raise `Disconnected` with the cause. `proxy` is as for `connect`."""
    ping_interval, ping_timeout = PERSON_PINGS if for_person else PROGRAM_PINGS
    try:
        return await connect(
            url,
            compression=None,
            user_agent_header=USER_AGENT,
            proxy=proxy or None,
            open_timeout=OPEN_TIMEOUT,
            ping_interval=ping_interval,
            ping_timeout=ping_timeout,
            close_timeout=1,
            max_size=2**24,
        )
    except InvalidStatus as error:
        response = error.response
        plain_text = response.headers.get("Content-Type", "").startswith("text/plain")
        said = bytes(response.body[:200]).decode(errors="replace") if plain_text else ""
        cause = f"it answered HTTP {response.status_code} {said or response.reason_phrase}"
    except InvalidProxy as error:  # its own text would show the proxy's password
        cause = f"the proxy's address is wrong: {error.msg}"
    except ConnectionRefusedError:
        cause = (
            f"connection refused. Is {'the proxy' if proxy else '`playhall serve`'} running there?"
        )
    except (InvalidMessage, ConnectionResetError):
        other = "http" if url.startswith("wss:") else "https"
        cause = f"it hung up without an answer. Should the address begin with {other}://?"
    except ssl.SSLCertVerificationError as error:
        advice = "To trust a private one, set SSL_CERT_FILE to the certificate's file"
        if "mismatch" in error.verify_message:
            advice = "Use the name that it was made for"
        cause = f"its certificate is not trusted: {error.verify_message.rstrip('.')}. {advice}"
    except TimeoutError:
        cause = "it did not answer in time"
    except OSError as error:
        cause = error.strerror or str(error)
    except (WebSocketException, ValueError, ImportError) as error:  # SOCKS needs a package
        cause = str(error)
    raise Disconnected(f"cannot reach {url}: {printable(cause).strip()}")


async def send_hello(socket: ClientConnection, hello: Hello) -> Welcome:
    """Send `hello` and return the server's welcome, or raise `Refused`."""
    try:
        await socket.send(encode_request(hello, "msgpack"))
        while True:
            match decode_message(await socket.recv()):
                case Welcome() as welcome:
                    return welcome
                case Error(code=code, message=message):
                    raise Refused(code, printable(message))
    except ConnectionClosed:
        raise Disconnected("the server closed the connection before its welcome") from None
