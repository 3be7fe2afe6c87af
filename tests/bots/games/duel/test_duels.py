import json
import math
from collections import Counter
from dataclasses import replace

import pytest

from playhall_bots.catalogue import load_bot
from playhall_bots.games.duel.aaronson import AaronsonBot, MirrorBot
from playhall_bots.games.duel.ngram.bot import NgramBot
from playhall_bots.games.duel.ngram.strategy import SafeExploiter
from playhall_bots.games.duel.rounds import best_reply, rounds_of, throw
from playhall_bots.kit.bot import Bot
from playhall_games.duel.models import BEATEN_BY, CHOICES
from tests.bots.games.duel.duels import EVERY_SEAT, Script, duel, noise, predicted, scene_of, won
from tests.support.command import playhall

KINDS = ["aaronson", "mirror", "ngram"]


@pytest.mark.parametrize("game", CHOICES)
def test_aaronson_is_the_five_gram_oracle(game):
    script = [first for first, _ in noise(game, 300)]
    rounds = duel(game, 1, AaronsonBot(), Script(script), 300)
    forecasts = AaronsonBot.forecasts(scene_of(game, rounds))
    for now, (_, thrown) in enumerate(rounds):
        followed = Counter(
            script[at] for at in range(4, now) if script[at - 4 : at] == script[now - 4 : now]
        )
        expected = max(CHOICES[game], key=lambda choice: followed[choice])
        assert thrown == BEATEN_BY.get(expected, expected)
        assert max(forecasts[now], key=forecasts[now].get) == expected


@pytest.mark.parametrize(("game", "seat"), EVERY_SEAT)
def test_mirror_wins_every_round_against_aaronson(game, seat):
    assert won(duel(game, seat, MirrorBot(), AaronsonBot(), 1000), seat) == 1000


@pytest.mark.parametrize(("game", "seat"), EVERY_SEAT)
@pytest.mark.slow
def test_ngram_reads_mirror(game, seat):
    assert won(duel(game, seat, NgramBot(), MirrorBot(), 1000), seat) > 900


class Counterplayer(Bot):
    """Runs `ngram` itself, and beats its best reply. With `baits`, it loses while that is free."""

    def __init__(self, game, victim, baits):
        self.copy = SafeExploiter(game, victim, NgramBot.weights().duels[game])
        self.baits = baits

    def choose(self, turn):
        for theirs, mine in rounds_of(turn.game, turn.history[-1:], turn.seat):
            self.copy.observe(theirs, mine)
        reply = self.copy.best_reply()
        if self.baits and self.copy.exploit_chance() == 0:
            return throw(turn.game, (reply - 1) % len(CHOICES[turn.game]))
        return throw(turn.game, best_reply(turn.game, turn.seat, reply))


@pytest.mark.parametrize("baits", [False, True])
@pytest.mark.parametrize(("game", "seat"), [("rps", 1), ("oracle", 0)])
@pytest.mark.slow
def test_a_mirror_of_itself_cannot_exploit_ngram(game, seat, baits):
    rounds = duel(game, seat, NgramBot(), Counterplayer(game, seat, baits), 1000)
    assert won(rounds, 1 - seat) - won(rounds, seat) < 14 + 2.5 * math.sqrt(1000)


class Newcomer(Bot):
    """A fresh bot for every move."""

    def __init__(self, bot_class):
        self.bot_class = bot_class

    def choose(self, turn):
        return self.bot_class().choose(turn)


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize(("game", "seat"), [("rps", 0), ("oracle", 1)])
def test_a_bot_seated_in_mid_match_plays_as_if_it_had_been_there(kind, game, seat):
    bot_class, other = load_bot(kind).bot_class, Script([first for first, _ in noise(game, 7)])
    stayed = duel(game, seat, bot_class(), other, 30)
    assert duel(game, seat, Newcomer(bot_class), other, 30) == stayed


@pytest.mark.parametrize("game", CHOICES)
@pytest.mark.slow
def test_ngram_foresees_nothing_in_noise(game):
    rounds, chance = noise(game, 2000), 1 / len(CHOICES[game])
    hits = predicted(NgramBot.forecasts(scene_of(game, rounds)), rounds)
    assert hits / 2000 == pytest.approx(chance, abs=0.03)


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("game", CHOICES)
def test_a_forecast_is_made_from_earlier_rounds_alone(kind, game):
    forecasts, rounds = load_bot(kind).bot_class.forecasts, noise(game, 40)
    other_ending = rounds[:20] + noise(game, 20, seed=1)
    made = forecasts(scene_of(game, rounds))
    assert made[:21] == forecasts(scene_of(game, other_ending))[:21]
    assert [sum(chances.values()) for chances in made] == pytest.approx([1] * 40)


def test_there_are_no_forecasts_in_whot():
    assert NgramBot.forecasts(replace(scene_of("rps", []), game="whot")) is None


def test_review_gives_the_forecasts():
    rounds = [(choice, "left") for choice in ["left", "left", "right"] * 20]
    moves = [[seat, {"type": "throw", "choice": one[seat]}] for one in rounds for seat in (0, 1)]
    record = json.dumps({"format": 1, "game": "oracle", "seats": 2, "moves": moves})
    printed = playhall("review", "-", "--bot", "ngram", "--json", input=record).stdout
    assert predicted(json.loads(printed)["forecasts"][30:], rounds[30:]) == 30
