"""The game that docs/games.md prints is a working one."""

import re

from playhall.testing import check_game
from tests.support.paths import ROOT

GUIDE = ROOT / "docs" / "games.md"


def test_the_guides_game_conforms():
    names = {"__name__": __name__}
    exec(re.search(r"```python\n(.*?)```", GUIDE.read_text(), re.DOTALL)[1], names)
    check_game(names["TOTAL"])
