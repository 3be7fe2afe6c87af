"""Talk beside the table: claims by key and by typing, drafts, and what outlasts a restart."""

from playhall_clients.client import connect
from tests.clients.terminal.driver import terminal
from tests.clients.terminal.tables import seat_guests


async def test_claims_are_made_by_key_or_typing_and_outlast_a_restart(server, tmp_path, guest):
    async with terminal(server.url, "Ada", tmp_path) as ada:
        client, *_ = await seat_guests(ada, guest, "avalon", 5)
        await client.start()
        await ada.sees("c claim")
        await ada.press("c", "a", "2", "enter", "c", "s", "1", "space", "3", "space", "enter", "t")
        await ada.answer("I'm Merlin")
        assert "Team approved?" in await ada.sees("│ Ada: I'm Merlin")

    async with terminal(server.url, "Ada", tmp_path) as ada:
        await ada.sees("│ Ada: I'm Merlin")
        await ada.press("k")
        await ada.sees("I'm Merlin. I think Bo is evil. Send me and Cy.")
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


async def test_what_was_heard_is_shown_and_taken_back_with_one_key(server, tmp_path, guest):
    async with terminal(server.url, "Ada", tmp_path) as ada:
        client, bo, *_ = await seat_guests(ada, guest, "avalon", 5)
        await client.start()
        await ada.sees("c claim")
        await client.chat("Bo is good")
        await client.chat("Bo is evil")
        await ada.press("t")
        await ada.answer("I'm Merlin")
        assert "z takes that back" in await ada.sees("Heard: I'm Merlin.")
        await ada.press("z")
        assert "takes that back" not in await ada.sees("Not meant as a claim")
        await ada.until(lambda _: bo.talk[-1].retracted)
        await ada.press("k")
        await ada.sees("(Earlier: I think Bo is good.) I think Bo is evil.")
        await ada.press("escape")

        await client.request("abort")
        await client.start()
        await ada.sees("── New game ──")
        assert client.board == []


async def test_a_draft_outlasts_being_displaced(server, tmp_path, guest):
    async with terminal(server.url, "Ada", tmp_path) as ada:
        await ada.app.client.create("rps", 2)
        await ada.sees("t talk")
        await ada.press("t", "h", "i")
        await ada.until(lambda _: ada.app.frame.entry.value == "hi")
        hello = ada.app.client._hello
        async with connect(server.url, token=hello.token, slot=hello.slot):
            await ada.sees("offline")
        await ada.press("enter")
        await ada.sees("t talk")
        await ada.press("t", "enter")
        await ada.sees("Ada: hi")
