"""Plays and talks through a language model, at any OpenAI-compatible endpoint.

export OPENAI_BASE_URL=https://your.endpoint/v1 OPENAI_MODEL=name OPENAI_API_KEY=key
playhall bot examples/talker.py --room CODE
"""

import asyncio
import json
import os
import re
import sys
import urllib.request

from playhall import Bot

SECONDS = 20  # the longest wait for the model


class Talker(Bot):
    def __init__(self):
        if not {"OPENAI_BASE_URL", "OPENAI_MODEL"} <= set(os.environ):
            sys.exit("set OPENAI_BASE_URL and OPENAI_MODEL")
        self.heard = 0  # lines of `turn.talk` that it has considered

    async def choose(self, turn):
        if len(turn.moves) == 1:
            return turn.moves[0]
        listed = "\n".join(f"{n}: {move.model_dump_json()}" for n, move in enumerate(turn.moves))
        reply = await ask_model(turn, f"Your moves:\n{listed}\nAnswer with one move's number.")
        by_number = {str(n): move for n, move in enumerate(turn.moves)}
        found = re.search(r"\d+", reply)
        return by_number.get(found and found[0]) or turn.rng.choice(turn.moves)

    async def talk(self, turn):
        """It speaks only when asked or named, so that a busy table runs up no bill."""
        new, self.heard = turn.talk[self.heard :], len(turn.talk)
        for line in reversed(new):
            asked = any(c.type == "ask" and c.seat == turn.seat for c in line.claims)
            named = turn.names[turn.seat].casefold() in line.text.casefold()
            if line.seat != turn.seat and (asked or named):
                reply = await ask_model(turn, f"Answer {line.name} in one short sentence.")
                return [{"text": reply[:300], "to": line.to}] if reply else None
        return None


async def ask_model(turn, question):
    """The model's reply, or "" if it fails or is late: the game must go on."""
    facts = [
        f"You play {turn.game} to win, in seat {turn.seat}. The seats, from 0: {turn.names}",
        f"Rules: {turn.rules.model_dump_json()}\nTable: {turn.table.model_dump_json()}",
        f"Your secrets, which you should keep: {turn.private.model_dump_json()}",
        *(event.model_dump_json() for event in turn.history[-40:]),
    ]
    said = [f"{line.name} (to {line.to or 'all'}): {line.text}" for line in turn.talk[-30:]]
    messages = [
        {"role": "system", "content": "\n".join(facts)},
        {"role": "user", "content": "\n".join(["Said at the table:", *said, question])},
    ]
    seconds = min(SECONDS, 0.8 * (turn.seconds_left or SECONDS))
    try:
        return await asyncio.wait_for(asyncio.to_thread(complete, messages), seconds)
    except Exception as error:
        print(f"No answer from the model: {error!r}", file=sys.stderr)
        return ""


def complete(messages):
    request = urllib.request.Request(
        os.environ["OPENAI_BASE_URL"].rstrip("/") + "/chat/completions",
        json.dumps({"model": os.environ["OPENAI_MODEL"], "messages": messages}).encode(),
        {"Content-Type": "application/json"},
    )
    if key := os.environ.get("OPENAI_API_KEY"):
        request.add_unredirected_header("Authorization", f"Bearer {key}")
    with urllib.request.urlopen(request, timeout=SECONDS) as response:
        return json.load(response)["choices"][0]["message"]["content"].strip()
