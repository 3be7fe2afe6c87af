"""Claims that the server hears in typed lines, retracting them, and the claim board."""

import json

import pytest

from playhall_engine.referee import table_talk
from playhall_engine.referee.table_talk import CLAIMS_PER_SEAT
from playhall_games.avalon.engine import Avalon
from playhall_server.finished_games.replays import replay_json
from tests.support.bench import on_both_stores, play_out

EVIL = {"type": "side", "seat": 2, "evil": True}
GOOD = {"type": "side", "seat": 2, "evil": False}
MERLIN = {"type": "role", "role": "merlin"}


@pytest.fixture
def channels(monkeypatch):
    """Seats 0 and 1 can plot."""
    by_seat = {0: ("all", "plot"), 1: ("all", "plot")}
    monkeypatch.setattr(Avalon, "channels", lambda _, seat: by_seat.get(seat, ("all",)))
    return by_seat


async def board_of(bench, guest):
    """Return the claim board that a guest is sent on coming back with `words`."""
    back = await bench.guest(token=guest.token, words=True)
    return back.last("chat_log").get("board", [])


@on_both_stores
async def test_a_typed_claim_is_heard_stored_and_recorded_without_its_text(bench, monkeypatch):
    guests = await bench.table("avalon", 5)
    await guests[1].do("chat", text="P2 is evil, mark my words")
    line = guests[0].last("chat")
    assert (line["heard"], line["heard_words"]) == ([EVIL], ["I think {2} is evil."])
    assert "claim" not in line

    monkeypatch.setattr(table_talk, "read_claims", lambda *_, **__: ())  # as a later release might
    await bench.start()
    guests = [await bench.resume(guest) for guest in guests]
    assert guests[0].last("chat_log")["lines"] == [line]
    await play_out(guests)
    stored = await bench.hall.store.record(guests[0].room["game_id"])
    assert json.loads(stored)["talk"] == [{"at": 0, "seat": 1, "claim": EVIL}]
    assert "mark my words" not in stored


async def test_a_heard_question_is_not_put_in_other_words(bench):
    guests = await bench.table("avalon", 5)
    await guests[1].do("chat", text="P2, why did you reject?")
    assert guests[0].last("chat")["heard_words"] == ["A question to {2}."]


async def test_a_claim_about_its_speaker_is_worded_in_the_first_person(bench):
    guests = await bench.table("avalon", 5)
    for text, words in (("I am good", "I'm good."), ("send me and P2", "Send me and {2}.")):
        await guests[1].do("chat", text=text)
        assert guests[0].last("chat")["heard_words"] == [words]
    board = await board_of(bench, guests[0])
    assert [one["text"] for one in board] == ["I'm good.", "Send me and {2}."]


async def test_only_a_seats_text_in_a_running_game_is_read(bench):
    host, *_ = await bench.table("avalon", 5, start=False)
    watcher = await bench.joined(host, watch=True)
    await host.do("chat", text="P2 is evil")
    await host.do("start")
    await watcher.do("chat", text="P2 is evil")
    await host.do("chat", text="P2 is evil", plain=True)
    await host.do("chat", text="P2 is evil", claim=MERLIN)
    await host.do("chat", text="nice weather")
    lines = (await bench.resume(watcher)).last("chat_log")["lines"]
    assert ["heard" in line for line in lines] == [False] * 5


async def test_past_the_limit_of_claims_a_line_is_said_unread(bench):
    host, other, *_ = await bench.table("avalon", 5)
    for _ in range(CLAIMS_PER_SEAT):
        await host.send("chat", text="P2 is evil")
    assert await host.refused("chat", claim=EVIL) == "not_allowed"
    assert other.last("chat")["heard"] == [EVIL]
    await host.do("chat", text="P2 is evil, I say")
    assert other.last("chat")["text"] == "P2 is evil, I say"
    assert "heard" not in other.last("chat")


@on_both_stores
async def test_a_retraction_is_told_and_outlasts_a_restart(bench):
    guests = await bench.table("avalon", 5)
    await guests[1].do("chat", text="I am Merlin")
    await guests[1].do("chat", text="P2 is evil")
    await guests[3].do("chat", text="really?")
    await bench.start()
    guests = [await bench.resume(guest) for guest in guests]
    await guests[1].do("retract")
    told = guests[4].last("retracted")["line"]
    assert (told["text"], told["retracted"], "heard" in told) == ("P2 is evil", True, False)

    await bench.start()
    guests = [await bench.resume(guest) for guest in guests]
    assert guests[4].last("chat_log")["lines"][1] == told
    assert await guests[1].refused("retract") == "not_allowed"
    await play_out(guests)
    stored = json.loads(await bench.hall.store.record(guests[0].room["game_id"]))
    assert stored["talk"] == [{"at": 0, "seat": 1, "claim": MERLIN}]


async def test_saying_and_retracting_for_ever_keeps_the_log_bounded(bench):
    host, *_ = await bench.table("avalon", 5)
    for _ in range(700):
        await host.send("chat", text="P2 is evil")
        await host.send("retract")
    await host.do("ping")
    assert len(await bench.hall.store.logs()) < 500
    await bench.start()
    assert await board_of(bench, host) == []


async def test_only_what_was_heard_in_your_latest_line_can_be_retracted(bench, channels):
    host, other, *_ = await bench.table("avalon", 5)
    watcher = await bench.joined(host, watch=True)
    await host.do("chat", text="P2 is evil")
    assert await other.refused("retract") == await watcher.refused("retract") == "not_allowed"
    await host.do("chat", claim=MERLIN)
    assert await host.refused("retract") == "not_allowed"
    await host.do("chat", text="P2 is evil")
    channels[0] = ("dead",)
    assert await host.refused("retract") == "not_allowed"
    await other.do("chat", text="P2 is evil")
    await host.do("abort")
    assert await other.refused("retract") == "not_allowed"


async def test_a_whisper_and_its_retraction_leave_no_trace_outside_the_channel(bench, channels):
    plotter, partner, _, outsider, _ = await bench.table("avalon", 5)
    outsider = await bench.guest(token=outsider.token, words=True)
    frames = len(outsider.frames)
    await plotter.do("chat", text="P2 is good", to="plot")
    await plotter.do("chat", text="I am Merlin", to="plot")
    await plotter.do("retract")
    assert partner.last("retracted")["line"]["to"] == "plot"
    assert len(outsider.frames) == frames
    assert await board_of(bench, outsider) == []
    assert [(one["claim"], one["to"]) for one in await board_of(bench, partner)] == [(GOOD, "plot")]


async def test_a_line_is_read_only_beside_lines_that_all_its_hearers_heard(
    bench, channels, monkeypatch
):
    contexts = []

    def spy(*_, recent, **__):
        contexts.append([line.text for line in recent])
        return ()

    monkeypatch.setattr(table_talk, "read_claims", spy)
    plotter, *_ = await bench.table("avalon", 5)
    await plotter.do("chat", text="aloud")
    await plotter.do("chat", text="psst", to="plot")
    await plotter.do("chat", text="again", to="plot")
    assert contexts[-1] == ["aloud", "psst"]
    channels[2] = ("all", "plot")
    await plotter.do("chat", text="welcome", to="plot")
    assert contexts[-1] == ["aloud"]
    for _ in range(50):
        await plotter.send("chat", text="flood", to="plot")
    await plotter.do("chat", text="aloud again")
    assert contexts[-1] == ["aloud"]


async def test_a_decoy_is_kept_as_a_whisper_is_and_reaches_nobody(bench, channels):
    plotter, partner, _, outsider, _ = await bench.table("avalon", 5)
    await plotter.do("chat", text="P2 is good", to="plot")
    frames = len(partner.frames)
    await outsider.do("chat", text="P2 is good", to="plot", decoy=True)
    real, decoy = plotter.last("chat"), outsider.last("chat")
    assert decoy == real | {"name": "P3", "player": decoy["player"], "seat": 3, "decoy": True}
    for number in range(250):
        await outsider.send("chat", text="P2 is good", to=f"plot{number % 2 or ''}", decoy=True)
    await outsider.do("chat", text="I am Merlin", to="plot", decoy=True)
    await outsider.do("retract")
    await outsider.do("chat", claim=MERLIN, to="plot", decoy=True)
    assert await outsider.refused("chat", text="hm", decoy=True) == "not_allowed"
    assert len(partner.frames) == frames

    await bench.start()
    plotter, outsider = await bench.resume(plotter), await bench.resume(outsider)
    assert plotter.last("chat_log")["lines"] == [real]
    assert outsider.last("chat_log")["lines"][-2]["retracted"]
    await plotter.do("abort")
    stored = json.loads(await bench.hall.store.record(plotter.room["game_id"]))
    assert stored["talk"] == [{"at": 0, "seat": 0, "claim": GOOD, "to": "plot"}]


async def test_the_board_keeps_a_changed_story_after_its_lines_have_scrolled_away(bench):
    host, other, *_ = await bench.table("avalon", 5)
    other = await bench.guest(token=other.token, words=True)
    for claim in (EVIL, EVIL, {"type": "team", "team": [0]}, {"type": "team", "team": [1]}):
        await host.do("chat", claim=claim)
    await host.do("chat", claim={"type": "ask", "seat": 1})
    await host.do("chat", text="P2 is good")
    row = other.last("board_row")["claims"]
    assert [(one["text"], "changed_at" in one) for one in row] == [
        ("I think {2} is evil.", True),
        ("I think {2} is good.", False),
        ("Send {1}.", False),
    ]
    for _ in range(500):
        await other.send("chat", text="chatter")
    await bench.start()
    assert await board_of(bench, other) == row

    host = await bench.guest(token=host.token, words=True)
    await host.do("chat", text="P2 is evil")
    sides = host.last("board_row")["claims"][:-1]
    assert [(one["claim"], "changed_at" in one) for one in sides] == [(GOOD, True), (EVIL, False)]
    await host.do("retract")
    assert host.last("board_row")["claims"] == row

    await host.do("abort")
    replay = json.loads(await replay_json(await bench.hall.store.record(host.room["game_id"])))
    assert [one for one in replay["board"] if "dropped_at" not in one] == row
    assert [one["text"] for one in replay["board"] if "dropped_at" in one] == ["Send me."]
