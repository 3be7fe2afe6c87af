import re

import pytest

from playhall_bots.games.duel.habits import closing_remark, find_habits
from playhall_games.duel.models import BEATEN_BY, round_winner
from tests.bots.games.duel.duels import EVERY_SEAT, noise, scene_of
from tests.support.wire import Wire

NAMES = ["Ada", "Bo"]


def recount(sentence, rounds, seat):
    """Check a tell from its words alone."""
    pattern = r"(?:after (.+) )?you (.+) (\d+) times in (\d+)\.?$"
    situation, habit, times, out_of = re.search(pattern, sentence.rpartition(": ")[2]).groups()
    own = [choices[seat] for choices in rounds]

    def arises(at):
        if situation is None:
            return at > 0 or habit.startswith("played")
        if at == 0:
            return False
        outcome = {seat: "winning", None: "drawing", 1 - seat: "losing"}
        outcome = outcome[round_winner(*rounds[at - 1])]
        return situation in (
            outcome,
            f"{outcome} with {own[at - 1]}",
            f"I played {rounds[at - 1][1 - seat]}",
            *(", ".join(own[start:at]) for start in range(max(0, at - 4), at)),
        )

    def shows(at):
        now, last = own[at], own[at - 1]
        return {
            f"played {now}": True,
            "repeated your throw": now == last,
            "kept to the same side": now == last,
            "changed sides": now != last,
            "moved on to what beats your last throw": now == BEATEN_BY.get(last),
            "moved on to what your last throw beats": last == BEATEN_BY.get(now),
        }.get(habit, False)

    shown = [shows(at) for at in range(len(rounds)) if arises(at)]
    assert (sum(shown), len(shown)) == (int(times), int(out_of)), sentence


@pytest.mark.parametrize(("game", "seat"), EVERY_SEAT)
def test_every_tell_is_true(game, seat):
    rounds = noise(game, 150)
    tells = list(find_habits(scene_of(game, rounds), seat))
    assert len(tells) > 20
    for tell in tells:
        recount(str(tell), rounds, seat)


def test_a_planted_habit_is_the_one_told():
    rounds = noise("rps", 200)
    for at in range(1, 200):
        if rounds[at - 1] == ("paper", "rock"):
            rounds[at] = (rounds[at][0], "paper")
    remark = closing_remark(scene_of("rps", rounds), 1, NAMES)
    assert remark.startswith("Bo, what gave you away: after losing with rock you played paper")


def test_chance_is_not_passed_off_as_a_habit():
    assert "could be chance" in closing_remark(scene_of("rps", noise("rps", 2000)), 0, NAMES)
    assert "no habit" in closing_remark(scene_of("rps", noise("rps", 1)), 0, NAMES)


def test_nothing_is_told_before_the_end():
    assert closing_remark(scene_of("rps", [("rock", "rock")] * 20, over=False), 0, NAMES) is None


@pytest.mark.parametrize(("kind", "game"), [("ngram", "rps"), ("aaronson", "oracle")])
@pytest.mark.slow
async def test_the_remark_arrives_after_a_real_match(server, kind, game):
    host = await Wire.greeted(server.ws)
    await host.host(game, 2, [kind], rules={"rounds": 24})
    await host.do("start")
    for played, choice in enumerate([0, 0, 1] * 8):
        await host.until(lambda n=played: host.prompt and host.state["table"]["round"] == n)
        await host.do("move", prompt=host.prompt["id"], move=host.prompt["moves"][choice])
    chat = await host.until(lambda: host.last("chat"))
    rounds = [event["choices"] for state in host.all("state") for event in state["events"]]
    assert (chat["seat"], len(rounds)) == (1, 24)
    assert chat["text"].startswith("Ada, ")
    recount(chat["text"], rounds, 0)
