"""For the tests of a game's author. See docs/games.md."""

from playhall_engine.conformance.suite import check_game

__all__ = ["check_game"]
