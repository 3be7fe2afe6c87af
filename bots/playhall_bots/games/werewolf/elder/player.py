"""The bots: `elder`, and its weaker settings `watchman` and `yokel`."""

from dataclasses import replace
from typing import ClassVar

from playhall_bots.games.werewolf.elder import choices, speech
from playhall_bots.games.werewolf.elder.evidence import Facts, facts_of
from playhall_bots.games.werewolf.elder.perspective import Perspective, Skill
from playhall_bots.kit.bot import Bot
from playhall_bots.kit.talk import LINES_A_CALL
from playhall_bots.social.claims import open_ask
from playhall_bots.social.phrases import Line
from playhall_games.werewolf.models import WerewolfMove, WerewolfTurn
from playhall_protocol.talk import Chat, RoleClaim, SawClaim


class ElderBot(Bot):
    games = ("werewolf",)
    skill: ClassVar[Skill] = Skill(
        reads_votes=True, noise_scale=0.03, bluff_scale=1, plans_nights=True, plays_endgames=True
    )

    def __init__(self) -> None:
        self._boldness: float | None = None
        self._last_day = 0  # on which it had a turn to speak
        self._facts: Facts | None = None
        self._noise: list[float] = []
        self._reported: list[RoleClaim | SawClaim] = []  # since the last event

    def choose(self, turn: WerewolfTurn) -> WerewolfMove:
        view = self._perspective(turn)
        target = choices.vote(view) if turn.table.phase == "vote" else choices.night_target(view)
        return next(move for move in turn.moves if move.target == target)

    def talk(self, turn: WerewolfTurn) -> list[Line] | None:
        if turn.table.phase == "over":
            return None
        if self._boldness is None:
            self._boldness = turn.rng.random()
        view, ask = self._perspective(turn), open_ask(turn.talk, turn.seat)
        if ask:
            view = self._perspective(self._with_unheard_claims(turn, ask))
        lines = []
        if turn.seat in turn.table.alive and not (ask and ask.to):
            if turn.table.phase == "vote":
                first_turn, self._last_day = self._last_day < turn.table.day, turn.table.day
                lines = speech.by_day(view, self._boldness, first_turn=first_turn)
            if view.pack and not ask:
                lines += speech.to_the_pack(view)
        if ask and not lines:
            lines = speech.answer(view, ask)
        lines = lines[:LINES_A_CALL]
        claims = (line.get("claim") for line in lines)
        self._reported += [claim for claim in claims if isinstance(claim, RoleClaim | SawClaim)]
        return lines or None

    def _with_unheard_claims(self, turn: WerewolfTurn, ask: Chat) -> WerewolfTurn:
        """Add its own claims that are still queued, since a question can arrive among them."""
        heard = [line.claim for line in turn.talk if line.seat == turn.seat]
        unheard = [
            ask.model_copy(update={"seat": turn.seat, "claim": claim, "to": None})
            for claim in self._reported
            if claim not in heard
        ]
        return replace(turn, talk=[*turn.talk, *unheard])

    def _perspective(self, turn: WerewolfTurn) -> Perspective:
        if self._facts is None or len(self._facts.deaths) != len(turn.history):
            self._facts = facts_of(turn.rules, turn.seats, turn.history, turn.table.shown)
            self._reported = []
            self._noise = [turn.rng.random() for _ in range(turn.seats)]
        return Perspective(turn, self._facts, self.skill, self._noise)


class WatchmanBot(ElderBot):
    skill = Skill(reads_votes=False, noise_scale=0.35, bluff_scale=0.5, plans_nights=True)


class YokelBot(ElderBot):
    skill = Skill(reads_votes=False, noise_scale=0.7, bluff_scale=0.15, plans_nights=False)
