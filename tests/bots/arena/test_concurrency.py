"""Async bots wait together, and the games come out the same."""

import asyncio
import random
from dataclasses import replace

import pytest

from playhall_bots.arena.interleaving import interleaved
from playhall_bots.arena.match import Match
from playhall_bots.kit.bot import Bot
from playhall_engine.installed import find_game
from tests.bots.arena.runs import SHORT, arena, results

JITTER = random.SystemRandom()


def match_of(game, seats, games):
    rules = find_game(game).parse_rules(seats)
    return Match(game, rules, ("bot",) * seats, games, 1, recorded=True, transcribed=True)


def play(match, classes, limit):
    games = (match.steps(number, classes) for number in range(match.games))
    return sorted(interleaved(games, limit), key=lambda outcome: outcome.number)


def untimed(outcomes):
    return [replace(outcome, cpu_seconds=[], real_seconds=[]) for outcome in outcomes]


class Gauge:
    def __init__(self):
        self.now = self.most = 0

    async def wait(self):
        self.now += 1
        self.most = max(self.most, self.now)
        for _ in range(40):
            await asyncio.sleep(0)
        self.now -= 1


@pytest.mark.parametrize(
    ("games", "limit", "most"), [(1, 32, 5), (1, 3, 3), (3, 12, 12), (2, 1, 1)]
)
def test_five_seats_vote_and_talk_together_within_the_limit(games, limit, most):
    moves, lines, all_calls = Gauge(), Gauge(), Gauge()

    class Model(Bot):
        async def choose(self, turn):
            await asyncio.gather(moves.wait(), all_calls.wait())
            return turn.moves[0]

        async def talk(self, turn):
            await asyncio.gather(lines.wait(), all_calls.wait())

    play(match_of("werewolf", 5, games), [Model] * 5, limit)
    assert all_calls.most == most
    assert min(moves.most, lines.most) >= min(5, limit)


class Global(Bot):
    def choose(self, turn):
        asyncio.run(asyncio.sleep(0))  # which would fail inside an event loop
        return random.choice(turn.moves)


class AsyncGlobal(Bot):
    async def choose(self, turn):
        return await asyncio.create_task(self.pick(turn.moves))

    async def talk(self, turn):
        return [{"text": await self.pick(["Yes", "No"])}] if len(turn.talk) < 9 else None

    async def pick(self, among):
        await asyncio.sleep(JITTER.random() / 2000)
        self.counters["picks"] += 1
        return random.choice(among)


@pytest.mark.parametrize(("game", "seats"), [("werewolf", 5), ("whot", 2)])
def test_games_are_the_same_at_any_concurrency_even_with_the_global_generator(game, seats):
    match, classes = match_of(game, seats, 4), [Global, *[AsyncGlobal] * (seats - 1)]
    one_by_one = untimed(match.play(number, classes) for number in range(match.games))
    assert untimed(play(match, classes, 2)) == untimed(play(match, classes, 32)) == one_by_one


def test_waiting_is_real_time_and_thinking_is_charged_to_the_thinker():
    class Waits(Bot):
        async def choose(self, turn):
            await asyncio.sleep(0.05)
            return turn.moves[0]

    class Thinks(Bot):
        async def choose(self, turn):
            sum(range(1_000_000))
            return turn.moves[0]

    match = replace(match_of("rps", 2, 4), rules=find_game("rps").parse_rules(2, {"rounds": 1}))
    for outcome in play(match, [Waits, Thinks], 8):
        assert outcome.real_seconds[0] >= 0.05 * outcome.moves[0]
        assert outcome.cpu_seconds[0] < outcome.cpu_seconds[1] / 4


def test_an_answer_is_asked_for_again_if_its_question_has_changed(monkeypatch):
    werewolf, asked = find_game("werewolf").engine, []
    monkeypatch.setattr(werewolf, "phase", lambda self: (self.day, self.step, len(self.pending)))

    class Model(Bot):
        async def choose(self, turn):
            asked.append(len(turn.history))
            return turn.moves[0]

    play(match_of("werewolf", 5, 1), [Model] * 5, 8)
    assert asked.count(0) == 5 + 4 + 3 + 2 + 1


@pytest.mark.slow
def test_the_command_gives_the_same_files_for_any_jobs_and_concurrency(here):
    line = "avalon" + " bots.py:Waits" * 5 + " --games 10 --json"
    runs = [
        arena(here, f"{line} {flags} --records {name} --transcripts {name}.told")
        for name, flags in [("a", "--concurrency 1"), ("b", "--jobs 3 --concurrency 20")]
    ]
    assert results(runs[0]) == results(runs[1])
    for name in ("{}", "{}.told"):
        assert (here / name.format("a")).read_bytes() == (here / name.format("b")).read_bytes()


ALL_FIVE = """
import asyncio
from playhall import Bot

class Voter(Bot):
    table = asyncio.Barrier(5)

    async def choose(self, turn):
        if not turn.history:
            await asyncio.wait_for(self.table.wait(), 30)
        return turn.moves[0]
"""


@pytest.mark.slow
def test_a_whole_table_is_asked_together_however_many_processes_there_are(here):
    (here / "voter.py").write_text(ALL_FIVE)
    assert arena(here, "werewolf" + " voter.py" * 5 + " --games 3 --jobs 3").returncode == 0


SIBLING = """
import asyncio
from playhall import Bot

class Mine(Bot):
    async def choose(self, turn):
        await asyncio.sleep(0.001)
        import settings
        return turn.moves[settings.MOVE]
"""


@pytest.mark.slow
def test_bots_that_wait_together_each_import_their_own_modules(here):
    for folder, move in [("rock", 0), ("paper", 1)]:
        (here / folder).mkdir()
        (here / folder / "bot.py").write_text(SIBLING)
        (here / folder / "settings.py").write_text(f"MOVE = {move}")
    done = arena(here, f"rps rock/bot.py paper/bot.py --games 8 --jobs 1 {SHORT} --json")
    assert [bot["win_rate"] for bot in results(done)["bots"]] == [0, 1]
