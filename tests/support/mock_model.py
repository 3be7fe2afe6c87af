"""An OpenAI-compatible server on loopback, for tests of `llm:MODEL`.

with MockModel(delay=0.1, fail_every=7) as mock:
    subprocess.run([...], env=os.environ | mock.environment)
"""

import json
import re
import socket
import threading
import time
import zlib
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

KEY = "sk-test-Zx9/secret+key-4711"


@dataclass(frozen=True)
class Asked:
    """One request."""

    body: dict
    path: str
    authorization: str

    @property
    def prompt(self):
        return next(one["content"] for one in self.body["messages"] if one["role"] == "user")

    @property
    def moves(self):
        """The labels, by number."""
        return dict(re.findall(r"^(\d+)\. (.*)$", self.prompt, re.MULTILINE))

    @property
    def wants_talk(self):
        return '"Say:"' in self.prompt.splitlines()[-1]


@dataclass(frozen=True)
class Raw:
    """A whole response, for `answer` to return in place of the reply's text."""

    status: int
    body: object


def completion(content, finish_reason="stop", **message):
    choice = {
        "index": 0,
        "message": {"role": "assistant", "content": content, **message},
        "finish_reason": finish_reason,
    }
    usage = {"prompt_tokens": 100, "completion_tokens": 5, "total_tokens": 105}
    return Raw(200, {"object": "chat.completion", "choices": [choice], "usage": usage})


def error(status, message="it went wrong"):
    return Raw(status, {"error": {"message": message}})


def sensible(asked):
    """A legal move or a plain sentence, which depends only on the request's text."""
    if asked.wants_talk:
        return "I have my doubts about all of you."
    numbers = list(asked.moves)
    return numbers[zlib.crc32(asked.prompt.encode()) % len(numbers)]


def dead_url():
    """The address of a port that was bound and closed."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return f"http://127.0.0.1:{listener.getsockname()[1]}/v1"


class _Server(ThreadingHTTPServer):
    request_queue_size = 512

    def handle_error(self, request, client_address):
        pass  # a client that was killed in mid-request


class MockModel:
    """`answer(asked)` gives a reply's text or a `Raw`, after `delay` seconds.

    Every `fail_every`th request gets a 500 instead. All three can be changed while it runs.
    `asked` has every request, and `most_at_once` is the most that were in flight.
    """

    def __init__(self, answer=sensible, *, delay=0.0, fail_every=0):
        self.answer, self.delay, self.fail_every = answer, delay, fail_every
        self.asked = []
        self.most_at_once = self._in_flight = 0
        self._lock = threading.Lock()
        self._server = _Server(("127.0.0.1", 0), _handler(self._respond))
        self.url = f"http://127.0.0.1:{self._server.server_port}/v1"
        self.environment = {"OPENAI_BASE_URL": self.url, "OPENAI_API_KEY": KEY}

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self._server.shutdown()
        self._server.server_close()

    def _respond(self, asked):
        with self._lock:
            self.asked.append(asked)
            fails = self.fail_every and len(self.asked) % self.fail_every == 0
            self._in_flight += 1
            self.most_at_once = max(self.most_at_once, self._in_flight)
        time.sleep(self.delay)
        answer = error(500) if fails else self.answer(asked)
        with self._lock:
            self._in_flight -= 1
        return answer if isinstance(answer, Raw) else completion(answer)


def _handler(respond):
    class Handler(BaseHTTPRequestHandler):
        protocol_version = "HTTP/1.1"
        disable_nagle_algorithm = True

        def do_POST(self):
            body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            raw = respond(Asked(body, self.path, self.headers.get("Authorization", "")))
            data = raw.body if isinstance(raw.body, bytes) else json.dumps(raw.body).encode()
            self.send_response(raw.status)
            self.send_header("Content-Type", "application/json")
            self.send_header("Content-Length", str(len(data)))
            self.send_header("Retry-After-Ms", "1")  # so that the client's retries are quick
            self.end_headers()
            self.wfile.write(data)

        def log_message(self, *_):
            pass

    return Handler
