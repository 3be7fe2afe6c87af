"""Typed moves and out-of-turn challenges in a room, shown with the examples."""

import json
import logging
import runpy

from playhall_engine.installed import installed
from playhall_engine.records.replay import replay
from playhall_protocol.base import with_names
from playhall_protocol.records import Record
from tests.support.bench import play_out, prompted
from tests.support.paths import EXAMPLES
from tests.support.plugins import example


def clue(word):
    return {"type": "clue", "word": word}


async def test_text_is_judged_and_kept_through_a_restart_and_a_replay(bench, caplog, monkeypatch):
    monkeypatch.setitem(installed().games, "impostor", example("impostor").IMPOSTOR)
    caplog.set_level(logging.DEBUG)
    guests = await bench.table("impostor", 3, clock=None)
    mover = prompted(guests)
    prompt = mover.prompt
    assert prompt["typed"] == [
        {"move": "clue", "field": "word", "label": "Your clue", "max_length": 20}
    ]
    refusal = await mover.ask("move", prompt=prompt["id"], move=clue("xyzzy moon"))
    assert (refusal["code"], refusal["message"]) == ("illegal_move", "a clue is one word")
    await mover.do("move", prompt=prompt["id"], move=clue("xyzzy{1} "))

    await bench.start()
    guests = [await bench.guest(token=guest.token, words=True) for guest in guests]
    assert prompted(guests).state["words"]["moves"] == ["Say …"]
    sentence = with_names(guests[0].state["words"]["events"][0], ["Ada"] * 3)
    assert sentence == "Ada said “xyzzy{\u20601}”."
    await play_out(guests)
    record = await bench.record(guests[0])
    assert record["moves"][0][1] == clue("xyzzy{\u20601}")
    assert replay(Record.model_validate_json(json.dumps(record))).result
    assert "xyzzy" not in repr([vars(line) for line in caplog.records])


async def test_the_first_challenge_or_the_clock_closes_the_window(bench, monkeypatch):
    monkeypatch.setitem(
        installed().games, "boast", runpy.run_path(EXAMPLES / "challenges.py")["GAME"]
    )
    ada, bo, cy = await bench.table("boast", 3, clock=None)
    await ada.move()
    too_late, challenge = bo.prompt["id"], {"type": "challenge"}
    await cy.do("move", prompt=cy.prompt["id"], move=challenge)
    assert ada.state["events"][0]["challenger"] == 2
    assert await bo.refused("move", prompt=too_late, move=challenge) == "stale_prompt"
    await bo.move()
    await bench.wait(15)
    assert ada.state["events"] == [{"type": "settled", "challenger": None, "scorer": 1}]
