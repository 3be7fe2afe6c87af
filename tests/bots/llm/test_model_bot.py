"""`llm:MODEL` against a mock: its moves, its talk, and an endpoint that fails."""

import logging
import random
import subprocess
import sys
import threading
import traceback

import pytest

from playhall import LanguageModelBot, PlayhallError
from playhall_bots.arena.game import play_game
from playhall_bots.catalogue import load_bot
from playhall_bots.kit.bot import ask
from playhall_bots.kit.faults import Forfeit, GameFailed, RunFailed
from playhall_bots.kit.talk import lines_of
from playhall_bots.llm import endpoint
from playhall_engine.installed import find_game
from playhall_engine.turn import turn_at
from playhall_protocol.talk import AskClaim, Chat
from tests.support.mock_model import KEY, MockModel, Raw, completion, dead_url, error, sensible


def new_bot(spec="llm:mock"):
    return load_bot(spec).bot_class()


def rps_turn(rounds_played=0):
    engine = find_game("rps").start(2, find_game("rps").parse_rules(2, {"rounds": 50}))
    for seat in (0, 1) * rounds_played:
        engine.play(seat, engine.moves(seat)[0])
    return turn_at(engine, 0, random.Random(0))


def wolf_turn(*talk):
    engine = find_game("werewolf").start(7)
    return turn_at(engine, engine.roles.index("werewolf"), random.Random(0), talk=talk)


def played(game, seats, rules=None):
    bots = [new_bot() for _ in range(seats)]
    rngs = [random.Random(seat) for seat in range(seats)]
    return play_game(game, find_game(game).parse_rules(seats, rules), bots, bytes(32), rngs), bots


@pytest.mark.parametrize(
    ("game", "seats", "rules"),
    [("rps", 2, {"rounds": 5}), ("whot", 2, None), ("avalon", 5, None), ("werewolf", 7, None)],
)
def test_it_plays_and_talks_with_few_calls(model, game, seats, rules):
    game, bots = played(game, seats, rules)
    assert {line.text for line in game.talk} == {"I have my doubts about all of you."}
    assert sum(bot.counters["calls"] for bot in bots) == len(model.asked) <= 2.5 * len(game.moves)
    assert sum(bot.counters["tokens"] for bot in bots) == 105 * len(model.asked)


def test_an_endpoint_that_sometimes_fails_gives_the_same_game(model):
    def outcome():
        game, bots = played("werewolf", 5)
        return game.moves, game.talk, [bot.counters for bot in bots]

    steady, model.fail_every = outcome(), 2
    assert outcome() == steady


def test_a_wolfs_plan_goes_only_to_the_wolves(model):
    model.answer = lambda asked: (
        sensible(asked) if "private channel" not in asked.prompt.splitlines()[-1] else "Eat them."
    )
    game, _ = played("werewolf", 7)
    assert {line.to for line in game.talk if line.text == "Eat them."} == {"wolves"}


def test_it_answers_once_and_where_it_was_asked(model):
    bot, me = new_bot(), wolf_turn().seat
    assert [line.to for line in lines_of(bot, wolf_turn())] == ["wolves"]
    talk = [Chat(name="Seat 9", seat=(me + 1) % 7, text="Hello.")]
    assert lines_of(bot, wolf_turn(*talk)) == []
    for to in ("wolves", None):
        talk.append(talk[0].model_copy(update={"claim": AskClaim(seat=me), "to": to}))
        assert [line.to for line in lines_of(bot, wolf_turn(*talk))] == [to or "all"]
        assert lines_of(bot, wolf_turn(*talk)) == []
    assert len(model.asked) == 3


@pytest.mark.parametrize(
    "reply", [completion("I am the wolf", "length"), completion(None, reasoning_content="I am")]
)
def test_a_reply_that_is_all_reasoning_is_not_said(model, reply):
    model.answer, bot = lambda asked: reply, new_bot()
    assert (lines_of(bot, wolf_turn()), bot.counters["unsaid"]) == ([], 1)


@pytest.mark.parametrize("marker", ["Role:", "With you:", "Whom shall we eat?"])
def test_a_line_copied_from_the_prompt_is_not_said(model, marker):
    model.answer = lambda asked: next(one for one in asked.prompt.splitlines() if marker in one)
    whisper = Chat(name="Seat 0", seat=0, text="Whom shall we eat?", to="wolves")
    bot = new_bot()
    assert (lines_of(bot, wolf_turn(whisper)), bot.counters["unsaid"]) == ([], 1)


def test_a_bad_answer_is_retried_with_the_reason(model):
    answers = iter(["7", completion("1", "length"), completion("3", reasoning_content="1")])
    model.answer, bot = lambda asked: next(answers), new_bot()
    assert (ask(bot, rps_turn()).choice, bot.counters["retries"]) == ("scissors", 2)
    told = [message["content"] for message in model.asked[-1].body["messages"]]
    assert "there is no move 7" in told[3]
    assert "cut off" in told[5]


def test_after_three_bad_answers_it_forfeits(model):
    model.answer = lambda asked: "Hello!"
    with pytest.raises(Forfeit, match="no legal move in 3 tries"):
        ask(new_bot(), rps_turn())
    assert len(model.asked) == 3


@pytest.mark.parametrize(("status", "requests"), [(401, 1), (403, 1), (404, 1), (400, 1), (500, 6)])
def test_an_endpoint_that_refuses_from_the_start_stops_the_run(model, status, requests):
    model.answer = lambda asked: error(status, "no such luck")
    with pytest.raises(RunFailed, match=f"answered {status}: no such luck"):
        ask(new_bot(), rps_turn())
    assert len(model.asked) == requests


@pytest.mark.parametrize("body", [b"<html>", {}, {"choices": []}, [1], {"choices": [{}]}])
def test_so_does_one_that_sends_no_completion(model, body):
    model.answer = lambda asked: Raw(200, body)
    with pytest.raises(RunFailed, match="sent no chat completion"):
        ask(new_bot(), rps_turn())


def test_so_does_a_closed_port(monkeypatch):
    monkeypatch.setenv("OPENAI_BASE_URL", url := dead_url())
    monkeypatch.setattr(endpoint, "FIRST_RETRIES", 0)
    with pytest.raises(RunFailed, match=f"{url.removesuffix('/v1')} could not be reached"):
        ask(new_bot(), rps_turn())


def test_one_that_breaks_later_fails_a_game_and_then_the_run(model):
    ask(new_bot(), rps_turn())
    model.fail_every = 1
    for fault in (GameFailed, RunFailed):
        with pytest.raises(fault, match="answered 500"):
            ask(new_bot(), rps_turn())


@pytest.mark.parametrize("status", [200, 401])
@pytest.mark.parametrize(
    "url",
    ["http://{}/v1", "http://me:hunter22@{}/v1", "http://{}/hunter22hunter22/v1?key=hunter22"],
)
def test_no_key_gets_out_though_the_endpoint_echoes_it(model, monkeypatch, caplog, url, status):
    caplog.set_level(logging.DEBUG)
    monkeypatch.setenv("OPENAI_BASE_URL", url.format(model.url.split("/")[2]))

    def echo(asked):
        text = f"You sent {asked.authorization} to {asked.path}"
        return text if status == 200 else error(status, text)

    model.answer = echo
    try:
        shown = lines_of(new_bot(), wolf_turn())[0].text
    except RunFailed as fault:
        shown = "".join(traceback.format_exception(fault))
    assert "You sent" in shown
    for secret in (KEY, "hunter22", model.asked[0].authorization.split()[1]):
        assert secret not in shown + caplog.text


def test_a_game_that_outgrows_the_context_goes_on_with_the_logs_end(model, caplog):
    too_long = error(400, "the request exceeds the available context size")
    model.answer = lambda asked: too_long if len(asked.prompt) > 1000 else "2"
    bot = new_bot("llm:small")
    assert (ask(bot, rps_turn(49)).choice, bot.counters["shortened"]) == ("paper", 1)
    assert "Round 49:" in model.asked[-1].prompt
    assert "outgrew small's context" in caplog.text
    model.answer = lambda asked: too_long
    with pytest.raises(RunFailed, match="context is too small"):
        ask(bot, rps_turn(49))


def test_a_subclass_sets_the_request_and_the_prompt(model):
    class Mine(LanguageModelBot):
        model = "org/mine:7b"
        options = {"temperature": 0.2, "top_k": 5}  # noqa: RUF012

        def prompt(self, turn):
            return f"Be bold.\n{turn.describe()}"

    ask(Mine(), rps_turn())
    (asked,) = model.asked
    assert asked.body.items() >= {"model": "org/mine:7b", "temperature": 0.2, "top_k": 5}.items()
    assert (asked.prompt[:8], asked.authorization) == ("Be bold.", f"Bearer {KEY}")


def test_a_subclass_has_its_own_server_and_sees_each_reply(model, monkeypatch):
    monkeypatch.setenv("OTHER_KEY", "other-secret-key")
    seen = []

    with MockModel(lambda asked: completion("2", reasoning_content=asked.authorization)) as other:

        class Mine(LanguageModelBot):
            model, base_url = "mine", other.url

            def on_reply(self, turn, messages, reply):
                seen.append((len(messages), reply))

        ask(Mine(), rps_turn())
        ask(type("Keyed", (Mine,), {"key_variable": "OTHER_KEY"})(), rps_turn())
    assert [one.authorization[7:] for one in other.asked] == ["no-key", "other-secret-key"]
    assert (model.asked, seen[1]) == ([], (2, "<think>Bearer [key]</think>2"))
    assert other.url not in str(Mine.settings())


def test_a_server_that_hangs_from_the_start_is_told_of_and_tried_twice(model, caplog):
    released = threading.Event()
    model.answer = lambda asked: released.wait(30) and "1"
    bot = type("Hasty", (LanguageModelBot,), {"model": "mock", "timeout": 0.5})()
    with pytest.raises(RunFailed, match="did not answer in time"):
        ask(bot, rps_turn())
    released.set()
    assert len(model.asked) <= 2
    assert caplog.text.count("are sent again") == 1


def test_a_local_server_needs_no_key(model, monkeypatch):
    monkeypatch.delenv("OPENAI_API_KEY")
    assert ask(new_bot(), rps_turn()) in rps_turn().moves


def test_long_names_are_told_apart(model):
    names = [f"{maker}/A-Very-Long-Model-Name-3.1-70B-Instruct.py:Q4" for maker in "ab"]
    kinds = {load_bot(f"llm:{name}").offer.kind for name in names}
    assert [len(kind) for kind in kinds] == [40, 40]
    ask(new_bot(f"llm:{names[0]}"), rps_turn())
    assert model.asked[0].body["model"] == names[0]


@pytest.mark.parametrize("url", ["", "localhost:80/secret", "http://[secret", "http://a:secret/"])
def test_it_has_no_endpoint_of_its_own(monkeypatch, url):
    monkeypatch.setenv("OPENAI_BASE_URL", url)
    with pytest.raises(PlayhallError, match="set OPENAI_BASE_URL") as caught:
        load_bot("llm:mock")
    assert "secret" not in str(caught.value)


def test_only_a_model_needs_the_extra(model):
    script = (
        "import sys; sys.modules['openai'] = None\n"
        "from playhall import LanguageModelBot\n"
        "from playhall_bots.catalogue import load_bot\n"
        "load_bot('random'); print('fine'); load_bot('llm:mock')"
    )
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert done.stdout == "fine\n"
    assert "needs the extra `llm`" in done.stderr
