"""Tournaments of every format, with random leaves, bans, no-shows, kills and late entries."""

import json
import random
import secrets
from collections import Counter

import pytest

from playhall_server.club.tournaments.views import message
from playhall_server.finished_games.replays import replay_json
from playhall_server.rooms.upkeep import timeouts
from tests.support.club import admin, code_of, tournament

TABLES = {
    "duel": {"game": "rps", "seats": 2, "rules": {"rounds": 3}},
    "whot": {"game": "whot", "seats": 3, "rules": {"hand_size": 3}},
    "avalon": {"game": "avalon", "seats": 5},
}
POINTS = {"won": 1, "drew": 0.5}
MISHAPS_PER_MOVE = {"duel": 0.15, "whot": 0.05, "avalon": 0.03}


class Evening:
    """One tournament, with what every screen and rating said as it went."""

    def __init__(self, bench, rng, game, director, guests):
        self.bench, self.rng, self.game = bench, rng, game
        self.director, self.code = director, code_of(director)
        self.guests = {guest.player_id: guest for guest in guests}
        self.connections = list(guests)  # including those that have closed
        self.banned, self.disqualified = set(), set()
        self.records, self.ratings = {}, {}

    async def play(self, mishap_rate):
        mishaps = [self.leave, self.remove, self.ban, self.kill, self.enter_late, self.enter_late]
        mishaps += [self.vanish, self.come_back] * 3
        await self.check_ratings()
        for _ in range(20_000):
            if self.code not in self.bench.club.tournaments.live:
                return
            waiting = [guest for guest in self.online() if self.is_seated(guest) and guest.prompt]
            if self.rng.random() < mishap_rate:
                await self.rng.choice(mishaps)()
            elif waiting:
                await self.rng.choice(waiting).move(self.rng)
            else:
                await self.bench.wait(1 if self.any_stand_in() else 7)
            await self.check_ratings()
        raise AssertionError("the tournament has stalled")

    def online(self):
        return [guest for guest in self.guests.values() if guest.open and not guest.closing]

    def is_seated(self, guest):
        return guest.login in self.bench.hall.directory.room_of

    def any_stand_in(self):
        return any(room.anyone_away for room in self.bench.hall.directory.rooms.values())

    def somebody(self):
        return self.rng.choice(list(self.guests.values()))

    async def leave(self):
        if (guest := self.somebody()) in self.online():
            await guest.do("leave_tournament", code=self.code)

    async def remove(self):
        self.disqualified.add(player := self.somebody().player_id)
        await self.director.do("remove_entrant", code=self.code, player=player)

    async def ban(self):
        self.disqualified.add(player := self.somebody().player_id)
        self.banned.add(player)
        await admin(self.bench, "ban", player)

    async def vanish(self):
        self.somebody().drop()

    async def come_back(self):
        if not (guest := self.somebody()).open:
            await self.resume(guest)

    async def resume(self, guest):
        if guest.player_id not in self.banned:
            self.guests[guest.player_id] = await self.bench.resume(guest)
            self.connections.append(self.guests[guest.player_id])

    async def kill(self):
        online = self.online()
        for guest in self.guests.values():
            guest.open = False
        await self.bench.start()
        self.director = await self.bench.resume(self.director)
        for guest in online:
            await self.resume(guest)

    async def enter_late(self):
        guest = await self.bench.guest("Late")
        admits = (await self.shown())["late_entry"]
        assert ((await guest.ask("join_tournament", code=self.code))["type"] == "ok") == admits
        if admits:
            self.guests[guest.player_id] = guest
            self.connections.append(guest)

    async def shown(self):
        found = await self.bench.club.tournaments.find(self.code)
        return message(*found, self.bench.now, range(99)).model_dump()

    async def check_ratings(self):
        """Check what the games that have just ended did to each rating."""
        store, verdicts = self.bench.hall.store, {player: set() for player in self.guests}
        for _, game_id, stored in await store.records(None, (0, ""), 999):
            if game_id not in self.records:
                self.records[game_id] = record = json.loads(stored)
                seats = verdicts_of(record)
                for player in seats.keys() & verdicts.keys():
                    spared = seats[player] == "lost" and "forfeited" in seats.values()
                    verdicts[player].add("spared" if spared else seats[player])
        before, self.ratings = self.ratings, await store.ratings(self.game, list(self.guests))
        for player, rating in before.items():
            if verdicts[player] <= {"forfeited", "lost"}:
                assert self.ratings[player] <= rating
            if verdicts[player] <= {"won", "spared"}:
                assert self.ratings[player] >= rating

    async def check_each_games_screens(self):
        for state in (state for one in self.connections for state in one.all("state")):
            assert "outcome" in state or not state["result"]
        for connection in self.connections:
            game_id = None
            for sent in connection.messages:
                game_id = sent["game_id"] if sent["type"] == "room" else game_id
                if sent["type"] == "state" and "outcome" in sent:
                    assert sent["outcome"] == self.records[game_id]["outcome"]
        for record in self.records.values():
            assert json.loads(await replay_json(json.dumps(record)))["outcome"] == record["outcome"]
        for player in self.guests:
            rows = await self.bench.hall.store.history(player, None, 999)
            history = [json.loads(summary) for summary, _ in rows]
            listed = {one["id"]: one["outcome"]["seats"][one["seat"]]["verdict"] for one in history}
            assert listed == {
                game_id: verdicts_of(record)[player]
                for game_id, record in self.records.items()
                if player in verdicts_of(record)
            }

    def check_tables(self, final):
        game_ids = [game_id for table in final["tables"] for game_id in table["game_ids"]]
        assert sorted(game_ids) == sorted(self.records)
        for table in final["tables"]:
            games = [verdicts_of(self.records[game_id]) for game_id in table["game_ids"]]
            unplayed = max(1, final["games"] - len(games))
            for player, points in zip(table["players"], table["points"], strict=True):
                verdicts = [game.get(player, "forfeited") for game in games]
                by_walkover = points - sum(POINTS.get(verdict, 0) for verdict in verdicts)
                unopposed = set(table["players"]) - {player} <= set(table["forfeits"])
                assert by_walkover == 0 or (by_walkover == unplayed and unopposed)
                assert player in table["forfeits"] or "forfeited" not in verdicts

    def check_standings(self, final):
        points = Counter()
        for table in final["tables"]:
            points.update(dict(zip(table["players"], table["points"], strict=True)))
        wins = Counter(
            player.get("player")
            for record in self.records.values()
            for player, seat in zip(record["players"], record["outcome"]["seats"], strict=True)
            if seat["verdict"] == "won" and not seat.get("by_forfeit")
        )
        bye = final["games"] * (final["format"] == "swiss")
        for one in final["standings"]:
            games = map(verdicts_of, self.records.values())
            verdicts = [game[one["player"]] for game in games if one["player"] in game]
            assert (one["games"], one["wins"]) == (len(verdicts), wins[one["player"]])
            if final["format"] == "knockout":
                points[one["player"]] = sum(POINTS.get(verdict, 0) for verdict in verdicts)
            assert one["points"] == points[one["player"]] + bye * one["byes"]
        out = [one["status"] == "disqualified" for one in final["standings"]]
        assert (out, sum(out)) == (sorted(out), len(self.disqualified))
        assert self.disqualified.isdisjoint(final["first"])
        for record in self.records.values():
            for player, seat in zip(record["players"], record["outcome"]["seats"], strict=True):
                assert seat.get("cause") != "withdrew" or player["player"] not in final["first"]


def verdicts_of(record):
    seats = zip(record["players"], record["outcome"]["seats"], strict=True)
    return {player.get("player"): seat["verdict"] for player, seat in seats}


@pytest.mark.parametrize("format", ["swiss", "round_robin", "knockout"])
@pytest.mark.parametrize(
    ("table", "seed"),
    [
        *(("duel", seed) for seed in range(3)),
        ("whot", 0),
        *(
            pytest.param(table, seed, marks=pytest.mark.slow)
            for table in TABLES
            for seed in range(3, 7)
        ),
    ],
)
async def test_every_account_of_a_game_agrees_with_its_outcome(
    bench, monkeypatch, format, table, seed
):
    rng = random.Random(f"{format} {table} {seed}")
    monkeypatch.setattr(secrets, "token_hex", lambda size: rng.randbytes(size).hex())
    monkeypatch.setattr(random, "sample", rng.sample)
    monkeypatch.setattr(timeouts, "_move_rng", rng)
    plan = {**TABLES[table], "games": rng.randint(1, 3), "bot": False}
    entrants = await tournament(bench, rng.randint(4, 7), format, **plan)
    evening = Evening(bench, rng, plan["game"], *entrants)

    await evening.play(MISHAPS_PER_MOVE[table])

    final = await evening.shown()
    assert (final["status"], final["cancelled"]) == ("finished", False)
    await evening.check_each_games_screens()
    evening.check_tables(final)
    evening.check_standings(final)
