"""Werewolf over real sockets: what each seat can and cannot learn, and what follows a game."""

import asyncio
import json

import pytest

from tests.support.server import run_playhall
from tests.support.wire import Wire

ROLES = ["werewolf", "werewolf", "seer", "guard"]


class Table:
    """Seven people who have been dealt their roles, and a spectator."""

    @classmethod
    async def dealt(cls, server):
        self = cls()
        self.seats = [await Wire.greeted(server.ws, f"P{seat}", words=True) for seat in range(7)]
        self.spectator = await Wire.greeted(server.ws, "Watcher", words=True)
        self.everyone = [*self.seats, self.spectator]
        code = await self.seats[0].host("werewolf", 7, rules={"roles": ROLES}, clock=None)
        for guest in self.everyone[1:]:
            await guest.do("join", room=code, watch=guest is self.spectator)
        await self.seats[0].do("start")
        await self.catch_up()
        self.roles = [guest.state["private"]["role"] for guest in self.seats]
        return self

    def having(self, role):
        return [seat for seat in range(7) if self.roles[seat] == role]

    async def catch_up(self):
        for guest in self.everyone:
            await guest.do("ping")

    async def finish_phase(self, targets=None):
        move = self.spectator.state["table"]["phase"]
        for seat in self.spectator.state["table"]["alive"]:
            guest, target = self.seats[seat], (targets or {}).get(seat)
            await guest.do("move", prompt=guest.prompt["id"], move={"type": move, "target": target})
        await self.catch_up()

    async def close(self):
        await asyncio.gather(*(guest.socket.close() for guest in self.everyone))


def without_own_secrets(frame):
    """A `state`, less what rightly depends on the role of the seat that gets it."""
    words = {**frame["words"], "private": None, "moves": None, "channels": None}
    prompt = frame["prompt"] and {**frame["prompt"], "moves": None}
    return {**frame, "private": None, "prompt": prompt, "words": words}


async def frames_of_two_nights(server):
    """The roles, and each client's frames. Every power is used, and the guard foils the kill."""
    table = await Table.dealt(server)
    starts = [len(guest.messages) for guest in table.everyone]
    prey = table.having("villager")[0]
    targets = {seat: prey for seat in range(7) if table.roles[seat] != "villager"}
    for phase_targets in (targets, None, targets):
        await table.seats[table.having("werewolf")[0]].do("chat", text="psst", to="wolves")
        await table.finish_phase(phase_targets)
    await table.close()

    frames = []
    for seat, (guest, start) in enumerate(zip(table.everyone, starts, strict=True)):
        got = [one for one in guest.messages[start:] if one["type"] != "ok"]
        if seat in table.having("werewolf"):
            assert sum(one["type"] == "chat" for one in got) == 3
            got = [one for one in got if one["type"] != "chat"]
        assert {one["type"] for one in got} == {"state"}
        frames.append([without_own_secrets(one) for one in got])
    return table.roles, frames


async def test_no_frame_at_night_depends_on_who_has_which_role(server):
    first_roles, first_frames = await frames_of_two_nights(server)
    assert [len(frames) for frames in first_frames] == [21] * 8
    roles = first_roles
    while roles == first_roles:
        roles, frames = await frames_of_two_nights(server)
    assert frames == first_frames


async def test_the_werewolves_channel_is_closed_to_others_and_not_in_their_log(server):
    table = await Table.dealt(server)
    wolf, fellow = (table.seats[seat] for seat in table.having("werewolf"))
    seer = table.seats[table.having("seer")[0]]
    await wolf.do("chat", claim={"type": "vote", "seat": table.having("seer")[0]}, to="wolves")
    for outsider in (seer, table.spectator):
        assert (await outsider.ask("chat", text="hello?", to="wolves"))["code"] == "not_allowed"
    for guest, lines in ((fellow, 1), (seer, 0), (table.spectator, 0)):
        again = await Wire.greeted(server.ws, None, token=guest.token)
        assert sum(len(log["lines"]) for log in again.all("chat_log")) == lines
        await again.socket.close()
    await table.close()


async def test_nothing_from_the_dead_or_a_spectator_reaches_the_living(server):
    table = await Table.dealt(server)
    out = table.having("werewolf")[0]
    await table.finish_phase()
    await table.finish_phase({seat: out for seat in range(7) if seat != out})
    dead, living = table.seats[out], [guest for guest in table.seats if guest.prompt]
    starts = [len(guest.messages) for guest in living]

    await dead.do("chat", text="boo")
    await dead.do("chat", claim={"type": "ask", "seat": table.having("seer")[0]})
    await table.spectator.do("chat", text="hello")
    night = {"type": "night", "target": table.having("seer")[0]}
    for guest, request, fields in [
        (dead, "chat", {"text": "boo", "to": "all"}),
        (dead, "chat", {"text": "boo", "to": "wolves"}),
        (dead, "move", {"prompt": living[0].prompt["id"], "move": night}),
        (dead, "rename", {"name": "It was P1"}),
        (table.spectator, "chat", {"text": "hello", "to": "all"}),
        (table.spectator, "rename", {"name": "It was P1"}),
    ]:
        assert (await guest.ask(request, **fields))["type"] == "error"
    await table.catch_up()
    for guest, start in zip(living, starts, strict=True):
        assert [one["type"] for one in guest.messages[start:]] == ["ok"]

    await table.seats[table.having("werewolf")[1]].do("chat", text="alone now", to="wolves")
    await table.catch_up()
    assert [line["to"] for line in dead.all("chat")] == ["dead"] * 3
    await table.close()


async def test_an_unplayable_list_of_roles_says_why_when_it_is_chosen(server):
    host = await Wire.greeted(server.ws)
    refusal = await host.ask("create", game="werewolf", seats=5, rules={"roles": ["seer"]})
    assert refusal["code"] == "bad_rules" and "at least one werewolf" in refusal["message"]
    await host.host("werewolf", 7, rules={"roles": ["werewolf"] * 3})
    refusal = await host.ask("configure", seats=6)
    assert refusal["code"] == "bad_rules" and "6 seats take at most 2" in refusal["message"]
    await host.socket.close()


async def beside_bots(server, kinds, **settings):
    host = await Wire.greeted(server.ws)
    await host.host("werewolf", 1 + len(kinds), kinds, clock=None, **settings)
    await host.do("start")
    return host


async def ask(host, seat):
    """Ask a seat that has not yet spoken, and wait for its answer."""
    await host.do("chat", claim={"type": "ask", "seat": seat})
    await host.until(lambda: seat in [line["seat"] for line in host.all("chat")])


@pytest.mark.parametrize("phase", ["night", "vote"])
async def test_every_living_bot_answers_a_question(server, phase):
    host = await beside_bots(server, ["elder", "watchman", "yokel", "sheep"])
    if phase == "vote":
        await host.move()
        await host.until(lambda: host.state["table"]["phase"] == "vote")
    for seat in range(1, 5):
        await ask(host, seat)
    assert not any(line.get("to") for line in host.all("chat"))
    await host.socket.close()


@pytest.mark.slow
async def test_bots_vote_after_the_people(start_server):
    server = start_server("--no-limits", env={"PLAYHALL_BOT_PAUSE": "0.01"})
    host = await beside_bots(server, ["elder", "elder", "yokel", "sheep"])
    await host.move()
    await host.until(lambda: host.state["table"]["phase"] == "vote")
    for seat in range(1, 5):
        await ask(host, seat)
    assert host.state["table"]["waiting"] == [0, 1, 2, 3, 4]
    await host.move()
    await host.until(lambda: host.state["seq"] >= 10)
    await host.socket.close()


async def test_a_stand_in_plays_on_for_someone_who_leaves(server):
    host, leaver = await Wire.greeted(server.ws), await Wire.greeted(server.ws, "Bo")
    code = await host.host("werewolf", 5, ["elder"] * 3, clock=None, bot_chat=True)
    await leaver.do("join", room=code)
    await host.do("start")
    await leaver.do("leave")
    await host.until(lambda: host.room["seats"][4]["stand_in"])
    await host.play_out()
    record = json.loads(server.get(f"api/games/{host.room['game_id']}")[2])
    assert {record["moves"][index][0] for index in record["assisted"]} == {4}
    await asyncio.gather(host.socket.close(), leaver.socket.close())


@pytest.mark.slow
async def test_a_finished_game_has_a_fair_record_a_replay_an_analysis_and_ratings(server, tmp_path):
    host = await beside_bots(server, ["elder"] * 8, bot_chat=True)
    await host.do("chat", text="private words", claim={"type": "role", "role": "seer"})
    result = await host.play_out()

    def get(path):
        return json.loads(server.get(f"api/{path}")[2])

    game = f"games/{host.room['game_id']}"
    record, replay = get(game), get(f"{game}/replay")
    assert "private words" not in json.dumps([record, replay])
    assert "I'm the seer." in [line["text"] for line in replay["talk"] if line["seat"] == 0]
    assert len({line["seat"] for line in record["talk"]}) > 1
    assert replay["steps"][-1]["table"]["roles"] == host.state["table"]["roles"]

    (tmp_path / "game.json").write_text(json.dumps(record))
    verdict = json.loads(run_playhall(tmp_path, "review", tmp_path / "game.json", "--json").stdout)
    assert (verdict["result"], verdict["fair_deal"]) == (result, True)

    while (answer := get(f"{game}/analysis"))["status"] == "pending":
        await asyncio.sleep(0.1)
    assert (answer["analysis"]["measure"], len(answer["analysis"]["series"])) == ("suspicion", 9)
    assert host.player_id in [row["player"] for row in get("leaderboard?game=werewolf")]
    await host.socket.close()
