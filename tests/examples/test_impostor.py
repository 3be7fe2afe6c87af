"""The word game among the examples, and the bot that ships with it."""

import json

import pytest

from playhall import Refused
from playhall.testing import check_game
from playhall_engine.referee.layouts import shown_layout
from tests.support.command import playhall
from tests.support.plugins import example, plugin_env
from tests.support.server import environment

IMPOSTOR = example("impostor").IMPOSTOR
models, words = example("impostor.models"), example("impostor.words")
NAMES = ["Ada", "Bo", "Cy", "Di"]


def at_the_vote():
    """Four seats, of which 0 is the impostor, that have given their clues for "owl"."""
    game = IMPOSTOR.start(4)
    game.topic, game.secret, game.impostor = "Animals", "owl", 0
    while game.phase() == "clues":
        game.play(game.waiting[0], game.moves(game.waiting[0])[0])
    return game


@pytest.mark.slow
def test_it_conforms():
    check_game(IMPOSTOR)


def test_no_listed_clue_is_a_word_on_the_table():
    for topic in words.TOPICS.values():
        hints = {words.stem(hint) for line in topic.values() for hint in line.split()}
        assert hints.isdisjoint(map(words.stem, topic))
        assert len(hints) > 3 * IMPOSTOR.max_seats


@pytest.mark.parametrize(
    ("clue", "reason"),
    [
        ("two words", "one word"),
        ("Owls!", "on the table"),
        ("cat", "on the table"),
        ("MOON", "already"),
    ],
)
def test_a_clue_is_refused_with_the_reason(clue, reason):
    game = IMPOSTOR.start(3)
    game.topic, game.secret = "Animals", "owl"
    game.play(game.waiting[0], models.Clue(word="moon"))
    with pytest.raises(Refused, match=reason):
        game.play(game.waiting[0], models.Clue(word=clue))


@pytest.mark.parametrize(
    ("votes", "guess", "winners", "reason"),
    [
        ([1, 0, 0, 0], "bat", (1, 2, 3), "caught"),
        ([1, 0, 0, 0], "owl", (0,), "guessed"),
        ([1, 0, 0, 1], None, (0,), "escaped"),
        ([1, 2, 1, 1], None, (0,), "escaped"),
    ],
)
def test_who_wins(votes, guess, winners, reason):
    game = at_the_vote()
    for seat, suspect in enumerate(votes):
        game.play(seat, models.Vote(suspect=suspect))
    if guess:
        game.play(0, models.Guess(word=guess))
    assert (game.result.winners, game.result.reason) == (winners, reason)


@pytest.mark.slow
def test_its_bot_beats_random(tmp_path):
    env = environment(tmp_path, **plugin_env(tmp_path, examples=["impostor"]))
    bots = ["wordsmith", "wordsmith", "random", "random"]
    arena = playhall("arena", "impostor", *bots, "--games", 100, "--seed", 1, "--json", env=env)
    rates = {bot["bot"]: bot["win_rate"] for bot in json.loads(arena.stdout)["bots"]}
    assert rates["wordsmith"] > rates["random"]


def test_it_conforms_at_four_seats():
    check_game(IMPOSTOR, seats=4, rules={"clues": 2}, games=1)


def layout_for(game, seat):
    private, moves = (None, []) if seat is None else (game.private(seat), game.moves(seat))
    return shown_layout(IMPOSTOR.narrator(game.rules, NAMES), game.table(), seat, private, moves)


def test_only_the_secrets_tell_one_screen_from_another():
    game = IMPOSTOR.start(4)
    game.topic, game.secret, game.impostor, game.waiting = "Animals", "owl", 0, [3]

    impostor, insider, spectator = (layout_for(game, seat) for seat in (0, 1, None))

    assert impostor.secrets == ("You are the impostor. Blend in.",)
    assert insider.secrets == ("The secret word is owl.",)
    for layout in (impostor, insider):
        assert layout.model_copy(update={"secrets": ()}) == spectator


def test_a_voter_is_told_their_vote_and_the_table_what_to_do():
    game, narrator = at_the_vote(), IMPOSTOR.narrator(None, NAMES)
    game.play(1, models.Vote(suspect=0))

    notes = [layout_for(game, seat).notes for seat in (0, 1, None)]
    assert notes == [(), ("You voted for Ada.",), ()]
    assert narrator.phase_call(game.table()) == "Talk it over, then vote."

    for seat, suspect in [(0, 1), (2, 0), (3, 0)]:
        game.play(seat, models.Vote(suspect=suspect))
    assert narrator.phase_call(game.table()) == "Ada is caught, and may guess the word."


def example_clue(seat, impostor, secret, *said):
    game = IMPOSTOR.start(4)
    game.topic, game.secret, game.impostor, game.waiting = "Animals", secret, impostor, [seat]
    game.clues = [models.Hinted(seat=0, word=word) for word in said]
    return game.moves(seat)[0].word


def test_the_impostors_example_clue_is_an_insiders_for_the_word_that_fits():
    assert example_clue(2, 2, "owl", "moo") == example_clue(2, 3, "cow", "moo")
    assert example_clue(2, 2, "owl", "bark") == example_clue(2, 3, "dog", "bark")
    assert len({example_clue(seat, seat, "owl") for seat in range(4)}) == 4


def test_the_last_event_and_the_ending_do_not_repeat_each_other():
    game, narrator = at_the_vote(), IMPOSTOR.narrator(None, NAMES)
    for seat, suspect in enumerate([1, 2, 1, 1]):
        game.play(seat, models.Vote(suspect=suspect))

    assert narrator.event(game.events[-1]) == "Ada was the impostor."
    assert narrator.ending(game.result, game.table()) == "The impostor got away. The word was owl."
