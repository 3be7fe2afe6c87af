"""Talk beside the table: claims by key and by typing, drafts, and what outlasts a restart."""

import pytest

from playhall_clients.terminal.talk.typed_claims import read_claim
from tests.clients.terminal.driver import terminal
from tests.clients.terminal.tables import seat_guests


@pytest.mark.parametrize(
    ("line", "meant"),
    [
        ("Bo is evil", {"type": "side", "seat": 1, "evil": True}),
        ("i think bo 2 isn’t evil!", {"type": "side", "seat": 2, "evil": False}),
        ("I trust C++", {"type": "side", "seat": 3, "evil": False}),
        ("I'm Percival", {"type": "role", "role": "percival"}),
        ("why, Bo?", {"type": "ask", "seat": 1}),
        ("Bo?", {"type": "ask", "seat": 1}),
        ("The Lady showed me Bo is good", {"type": "saw", "seat": 1, "evil": False}),
        ("I saw that Bo is not a werewolf", {"type": "saw", "seat": 1, "evil": False}),
        ("send me, Bo and C++", {"type": "team", "team": [0, 1, 3]}),
        ("let's vote Bo out", {"type": "vote", "seat": 1}),
        ("Bo is evil?", None),
        ("I don't think Bo is evil", None),
        ("Bo says C++ is evil", None),
        ("I'm not Percival", None),
        ("Bob is evil", None),
        ("<7> is evil", None),
    ],
)
def test_a_plain_line_is_read_as_a_claim_only_when_it_plainly_is_one(line, meant):
    claim = read_claim(line, ["Ada", "Bo", "Bo 2", "C++"], ["merlin", "percival"], 0)

    assert (claim and claim.model_dump(mode="json")) == meant


async def test_claims_are_made_by_key_or_typing_and_outlast_a_restart(server, tmp_path, guest):
    async with terminal(server.url, "Ada", tmp_path) as ada:
        client, *_ = await seat_guests(ada, guest, "avalon", 5)
        await client.start()
        await ada.sees("c claim")
        await ada.press("c", "a", "2", "enter", "c", "s", "1", "space", "3", "space", "enter", "t")
        await ada.answer("I'm Merlin")
        await ada.sees("How should this be sent?")
        await ada.press("escape")  # which makes the line a draft again
        await ada.until(lambda _: ada.app.frame.entry.value)
        await ada.press("t", "enter")
        await ada.pick("As a claim: Ada claims Merlin")
        assert "Team approved?" in await ada.sees("│ Ada: I'm Merlin")

    async with terminal(server.url, "Ada", tmp_path) as ada:
        await ada.sees("│ Ada: I'm Merlin")
        await ada.press("k")
        await ada.sees("accuses Bo; would send Ada and Cy; claims Merlin")
        await ada.press("escape")
        await ada.app.client.request("abort")
        await ada.sees("watch replay")
        await ada.press("w")
        await ada.sees("Talk     Ada: ")


async def test_a_draft_outlasts_escape_and_a_refusal(server, tmp_path, guest):
    host = await guest("Bo")
    async with terminal(server.url, "Ada", tmp_path) as ada:
        me = ada.app.client.welcome.player
        await ada.app.client.join((await host.create("rps", 2)).code)
        await host.request("mute", player=me, on=True)
        await ada.press("t", "h", "escape", "t", "i", "enter")
        await ada.sees("Not sent: the host has muted you")

        await host.request("mute", player=me, on=False)
        await ada.press("t", "!", "enter")
        await ada.sees("Ada: hi!")
