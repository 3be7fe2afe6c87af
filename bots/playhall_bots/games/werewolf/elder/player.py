"""The bots: `elder`, and its weaker settings `watchman` and `yokel`."""

from typing import ClassVar

from playhall_bots.games.werewolf.elder import choices
from playhall_bots.games.werewolf.elder.evidence import Facts, facts_of
from playhall_bots.games.werewolf.elder.perspective import Perspective, Skill
from playhall_bots.games.werewolf.elder.speaker import ElderSpeaker
from playhall_bots.kit.bot import Bot
from playhall_bots.social.phrases import Line
from playhall_bots.social.questions import Question
from playhall_games.werewolf.models import WerewolfMove, WerewolfTurn


class ElderBot(Bot):
    games = ("werewolf",)
    skill: ClassVar[Skill] = Skill(
        reads_votes=True, noise_scale=0.03, bluff_scale=1, plans_nights=True, plays_endgames=True
    )

    def __init__(self) -> None:
        self._facts: Facts | None = None
        self._noise: list[float] = []
        self._speaker = ElderSpeaker(self._perspective)

    def choose(self, turn: WerewolfTurn) -> WerewolfMove:
        view = self._perspective(turn)
        target = choices.vote(view) if turn.table.phase == "vote" else choices.night_target(view)
        return next(move for move in turn.moves if move.target == target)

    def talk(self, turn: WerewolfTurn) -> list[Line] | None:
        return self._speaker.speak(turn)

    def reply(self, turn: WerewolfTurn, question: Question) -> list[Line]:
        return self._speaker.reply(turn, question)

    def _perspective(self, turn: WerewolfTurn) -> Perspective:
        if self._facts is None or len(self._facts.deaths) != len(turn.history):
            self._facts = facts_of(turn.rules, turn.seats, turn.history, turn.table.shown)
            self._noise = [turn.rng.random() for _ in range(turn.seats)]
        return Perspective(turn, self._facts, self.skill, self._noise)


class WatchmanBot(ElderBot):
    skill = Skill(reads_votes=False, noise_scale=0.35, bluff_scale=0.5, plans_nights=True)


class YokelBot(ElderBot):
    skill = Skill(reads_votes=False, noise_scale=0.7, bluff_scale=0.15, plans_nights=False)
