"""Loading several authors' bots into one process."""

import random
import sys

import pytest

from playhall import PlayhallError
from playhall_bots.catalogue import load_bot
from playhall_bots.kit.bot import ask, make_bot
from playhall_bots.online.login import BotLogin
from playhall_bots.online.worker import Worker
from playhall_engine.installed import find_game
from playhall_engine.turn import turn_at

SOURCE = """
from playhall import Bot
{early}
class {name}(Bot):
    def choose(self, turn):
        {late}
        return {{"type": "throw", "choice": CHOICE}}
"""


@pytest.fixture(autouse=True)
def own_imports(monkeypatch):
    monkeypatch.setattr(sys, "path", list(sys.path))
    yield
    for name in ("utils", "utils.choices"):
        sys.modules.pop(name, None)


def entry(folder, choice, module="utils", *, lazy=False, name="Mine"):
    helper = folder / f"{module.replace('.', '/')}.py"
    helper.parent.mkdir(parents=True)
    helper.write_text(f"CHOICE = {choice!r}")
    line = f"from {module} import CHOICE"
    source = SOURCE.format(early=line * (not lazy), late=line * lazy, name=name)
    (folder / "bot.py").write_text(source)
    return load_bot(str(folder / "bot.py"))


@pytest.mark.parametrize("lazy", [False, True])
@pytest.mark.parametrize("module", ["utils", "utils.choices"])
def test_each_entrant_gets_its_own_utils(tmp_path, module, lazy):
    choices = ["rock", "paper", "scissors"]
    entrants = [entry(tmp_path / choice, choice, module, lazy=lazy) for choice in choices]
    turn = turn_at(find_game("rps").start(2), 0, random.Random())
    bots = [make_bot(entrant.bot_class) for entrant in entrants]
    assert [ask(bot, turn).choice for bot in bots * 2] == choices * 2


def test_namesakes_are_told_apart_by_their_code_and_from_a_built_in(tmp_path):
    one, copy, other = (
        entry(tmp_path / folder, choice, name="dqn")
        for folder, choice in [("one", "rock"), ("copy", "rock"), ("other", "paper")]
    )
    assert one.offer.fingerprint == copy.offer.fingerprint != other.offer.fingerprint
    assert one.offer.fingerprint and load_bot("random").offer.fingerprint is None
    with pytest.raises(PlayhallError, match="two of these bots have one name"):
        Worker(BotLogin("unused"), "key", [one, other], pause=0)
