"""Asking an OpenAI-compatible endpoint for a reply. No other module imports `openai`."""

import asyncio
import logging
import os
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any
from urllib.parse import urlsplit
from weakref import WeakKeyDictionary

import openai

from playhall_bots.kit.faults import GameFailed, RunFailed
from playhall_bots.llm.errors import PromptTooLong
from playhall_bots.llm.redaction import Redactor
from playhall_protocol.base import printable

log = logging.getLogger(__name__)

# A request is tried once, so that a failure is told at once. The client then retries it, waiting
# longer each time: for about 7 s, and 15 s more if the endpoint was answering.
FIRST_RETRIES = 4
FURTHER_RETRIES = 5

_PASSING_STATUSES = (408, 409, 429)  # and all from 500
_TOO_LONG = re.compile(
    r"context[ _](length|size|window|limit)|(prompt|input) is too long|too many (input )?tokens"
    r"|maximum (number of tokens|model length)",
    re.IGNORECASE,
)
_CAUSE_LENGTH = 300


@dataclass(frozen=True)
class Reply:
    text: str  # without any reasoning that the endpoint sent apart from it
    reasoning: str
    cut_off: bool  # by a limit on tokens
    prompt_tokens: int
    completion_tokens: int


class Endpoint:
    """One server, shared by every seat of a process. Its errors never hold a key."""

    def __init__(self, url: str, key: str) -> None:
        self._url, self._key = url, key
        self._address = _address_in(url)
        if not (key.isascii() and key.isprintable()):
            raise RunFailed("the API key has a character that no key can hold")
        self.redact = Redactor(url, key)
        self._answering = self._has_warned = False
        self._clients = WeakKeyDictionary[asyncio.AbstractEventLoop, openai.AsyncOpenAI]()
        for name in ("openai", "httpx", "httpx2", "httpcore", "httpcore2"):
            logging.getLogger(name).setLevel(logging.WARNING)  # below that they log whole URLs

    async def reply(
        self,
        model: str,
        messages: Sequence[Mapping[str, str]],
        options: Mapping[str, object],
        timeout: float,
    ) -> Reply:
        """Return the model's reply, or raise `GameFailed` or `RunFailed` with the cause."""
        request: dict[str, Any] = {
            "model": model,
            "messages": messages,
            "extra_body": options,
            "timeout": openai.Timeout(timeout, connect=min(timeout, 5)),
        }
        stages = [0, FIRST_RETRIES, FURTHER_RETRIES]
        while stages:
            client = self._client().with_options(max_retries=stages.pop(0))
            try:
                reply = _read(await client.chat.completions.create(**request))
            except (openai.OpenAIError, ValueError) as error:
                fault = self._fault(model, error)
                stages = self._stages_left(stages, error)
            else:
                self._answering = True
                return reply
            if stages and not self._has_warned:
                self._has_warned = True
                log.warning("%s. Requests that fail are sent again.", str(fault).rstrip("."))
        raise fault  # outside `except`, so that the client's own error is not kept with it

    def _stages_left(self, stages: list[int], error: Exception) -> list[int]:
        """Return the client's retries in each further attempt that this error deserves."""
        if not _is_passing(error):
            return []
        first, timed_out = len(stages) == 2, isinstance(error, openai.APITimeoutError)
        if timed_out:  # each try takes minutes
            return [FIRST_RETRIES if self._answering else 0] if first else []
        if not stages:
            self._answering = False  # so that another failure, before any answer, stops the run
        return stages if first or self._answering else []

    def _client(self) -> openai.AsyncOpenAI:
        """Return this event loop's client, since a connection cannot move between loops."""
        loop = asyncio.get_running_loop()
        if loop not in self._clients:
            # The client insists on a key, which a local server ignores.
            self._clients[loop] = openai.AsyncOpenAI(
                base_url=self._url, api_key=self._key or "no-key"
            )
        return self._clients[loop]

    def _fault(self, model: str, error: Exception) -> GameFailed | RunFailed:
        """Say what went wrong. Only an error that may pass leaves the other games to be played."""
        cause = str(error.__cause__ or error)
        if isinstance(error, openai.APITimeoutError):
            problem, cause = "did not answer in time", ""
        elif isinstance(error, openai.APIConnectionError):
            problem = "could not be reached"
        elif isinstance(error, openai.APIStatusError):
            problem, body = f"answered {error.status_code}", error.body
            cause = str(body.get("message", body) if isinstance(body, dict) else body or "")
        else:
            problem = "sent no chat completion"
        cause = printable(self.redact(cause))[:_CAUSE_LENGTH].strip()
        text = f"{model} at {self._address} {problem}{': ' * bool(cause)}{cause}"
        if _is_too_long(error):
            return PromptTooLong(text)
        refused = getattr(error, "status_code", None) in (401, 402, 403, 404)
        return GameFailed(text) if self._answering and not refused else RunFailed(text)


def configured_endpoint(url: str | None, key_variable: str | None) -> Endpoint:
    """Return the endpoint at `url` or OPENAI_BASE_URL. There is no default, since it gets talk."""
    if key_variable and not os.environ.get(key_variable):
        raise RunFailed("the environment variable that `key_variable` names is not set")
    if url is None:
        url, key_variable = os.environ.get("OPENAI_BASE_URL", ""), key_variable or "OPENAI_API_KEY"
    return _endpoint(url.strip(), os.environ.get(key_variable or "", "").strip())


_endpoint = cache(Endpoint)


def _address_in(url: str) -> str:
    """Return a URL's scheme, host and port. The rest may hold a key."""
    try:
        parts = urlsplit(url)
        usable = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        usable = False
    if not usable or not url.isprintable() or " " in url:
        raise RunFailed(
            "set OPENAI_BASE_URL, or a subclass's base_url, to the address of the model's server, "
            "such as http://127.0.0.1:8080/v1"
        )
    return f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}"


def _is_too_long(error: Exception) -> bool:
    if not isinstance(error, openai.APIStatusError):
        return False
    return error.status_code == 413 or bool(_TOO_LONG.search(str(error.body)))


def _is_passing(error: Exception) -> bool:
    """Return whether the same request may succeed later, as after a timeout or a garbled reply."""
    if not isinstance(error, openai.APIStatusError):
        return True
    passing = error.status_code >= 500 or error.status_code in _PASSING_STATUSES
    return passing and not _is_too_long(error)


def _read(completion: Any) -> Reply:
    """Read a completion. The client does not validate it, so any part may be missing."""
    try:
        choice, usage = completion.choices[0], completion.usage
        content, apart = choice.message.content or "", choice.message.model_extra or {}
        if isinstance(content, list):  # in parts, among which some servers put the reasoning
            content = "".join(part["text"] for part in content if part["type"] == "text")
        return Reply(
            text=str(content),
            reasoning=str(apart.get("reasoning_content") or apart.get("reasoning") or ""),
            cut_off=choice.finish_reason == "length",
            prompt_tokens=int(getattr(usage, "prompt_tokens", 0) or 0),
            completion_tokens=int(getattr(usage, "completion_tokens", 0) or 0),
        )
    except (AttributeError, LookupError, TypeError):
        sent = completion.to_dict(warnings=False) if hasattr(completion, "to_dict") else completion
        raise ValueError(str(sent)) from None
