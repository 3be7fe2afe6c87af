"""One seat's evidence and beliefs at one moment."""

import random
from dataclasses import dataclass, replace
from functools import cached_property

from playhall_bots.games.werewolf.elder.belief import Belief, belief_from
from playhall_bots.games.werewolf.elder.endgame import MOST_LIVING, Endgame, Setting, endgame_of
from playhall_bots.games.werewolf.elder.evidence import (
    Facts,
    PowerClaim,
    PublicEvidence,
    evidence_in,
)
from playhall_bots.games.werewolf.elder.headcount import stakes_of
from playhall_bots.social.phrases import fill_template, uses_template
from playhall_games.werewolf.models import WOLF_SIDE, Role, WerewolfTurn
from playhall_protocol.talk import Chat, Claim

SCEPTICS = 0.5  # the share of bots that give no weight to a game's first accusation


@dataclass(frozen=True)
class Skill:
    """The settings that differ between the levels."""

    reads_votes: bool  # whether past votes are evidence
    noise_scale: float  # the most that noise adds to a seat's chance of being a werewolf
    bluff_scale: float  # multiplies the chance of a bluff
    plans_nights: bool  # whether a kill or a guard's choice takes account of who is trusted
    plays_endgames: bool = False  # whether it plays the last days out exactly


class Perspective:
    """One seat's view of the game. `noise` is from 0 to 1 by seat, and is drawn in each phase."""

    def __init__(self, turn: WerewolfTurn, facts: Facts, skill: Skill, noise: list[float]):
        self.turn, self.facts, self.skill, self.noise = turn, facts, skill, noise
        self.seat, self.role, self.alive = turn.seat, turn.private.role, turn.table.alive
        self.others = [seat for seat in self.alive if seat != self.seat]
        self.pack = [self.seat, *turn.private.sees] if self.role == "werewolf" else []
        self.rng: random.Random = turn.rng
        self._phrased: list[str] = []  # and not yet in the talk

    @cached_property
    def public_talk(self) -> list[Chat]:
        return [line for line in self.turn.talk if line.to is None]

    @cached_property
    def evidence(self) -> PublicEvidence:
        return evidence_in(self.turn, self.facts)

    @property
    def claim(self) -> PowerClaim | None:
        """This seat's claim to a power. It is read from the talk, so a stand-in can keep it up."""
        return self.evidence.power_claims.get(self.seat)

    @property
    def confessed(self) -> bool:
        """Whether it has told the table that it is with the wolves."""
        return self.role in WOLF_SIDE and self.seat in self.evidence.confessions

    @cached_property
    def heeded(self) -> PublicEvidence:
        """The evidence that sways it.

        The first accuser of day 1 knows no more than anyone else, unless it claims a power. So
        some bots ignore its accusations, and those who echo them.
        """
        evidence = self.evidence
        if self.facts.ballots or self.noise[self.seat] >= SCEPTICS:
            return evidence
        accusations = [
            (line.seat, claim.seat)
            for line in self.public_talk
            for claim in line.claims
            if claim.type == "vote" or (claim.type in ("side", "saw") and claim.evil)
        ]
        accuser = accusations[0][0] if accusations else self.seat
        if accuser == self.seat or accuser in evidence.power_claims:
            return evidence
        return evidence.without_accusations_of({seat for by, seat in accusations if by == accuser})

    @cached_property
    def public(self) -> Belief:
        return belief_from(self.heeded, reads_votes=self.skill.reads_votes)

    @cached_property
    def claimed(self) -> Belief:
        """The belief that it would hold if all its claims were true. It speaks from this."""
        return self.public.given_good(self.seat, self.claim.sightings if self.claim else ())

    @cached_property
    def private(self) -> Belief:
        """Its true belief, given all that it knows."""
        if self.role in WOLF_SIDE:
            known = tuple((seat, self.role) for seat in sorted(self.pack) or [self.seat])
            return belief_from(self.heeded, known, reads_votes=self.skill.reads_votes)
        seen = tuple((one.seat, one.evil) for one in self.turn.private.inspected)
        return self.public.given_good(self.seat, seen) if seen else self.claimed

    def stakes(self, belief: Belief, *, by_night: bool) -> list[float]:
        """Return what each seat's death would mean to the village, at a table of any size."""
        claims = self.evidence.power_claims
        seer, guard = self.may_live("seer"), self.may_live("guard")
        return stakes_of(
            belief, claims.values(), len(self.alive), seer=seer, guard=guard, by_night=by_night
        )

    @property
    def in_endgame(self) -> bool:
        """Whether it plays the rest of the game out exactly."""
        return self.skill.plays_endgames and len(self.alive) <= MOST_LIVING

    @cached_property
    def endgame(self) -> Endgame:
        rules, seers = self.turn.rules, tuple(self.evidence.claimants("seer"))
        setting = Setting(tuple(self.alive), seers, rules.reveal, rules.tie == "lot")
        # It expects the others to take claims at face value, as most players do.
        return endgame_of(belief_from(self.heeded, reads_tells=False), setting)

    def for_its_side(self, village_chances: dict[int, float]) -> dict[int, float]:
        """Turn the village's chances, by the seat chosen, into its own, for its legal choices."""
        return {
            seat: 1 - chance if self.role in WOLF_SIDE else chance
            for seat, chance in village_chances.items()
            if seat != self.seat
        }

    def after_saying(self, *claims: Claim) -> "Perspective":
        """Return its view as it would be, had it just made these claims."""
        lines = [Chat(name="", seat=self.seat, text="", claim=one, at=2**31) for one in claims]
        turn = replace(self.turn, talk=[*self.turn.talk, *lines])
        return Perspective(turn, self.facts, self.skill, self.noise)

    def phrase(self, templates: tuple[str, ...], who: int | None = None, **blanks: object) -> str:
        """Fill in a template about the seat `who`. The choice has no effect on its play."""
        name = "" if who is None else self.turn.names[who]
        rng = random.Random(self.noise[self.seat] + len(templates))
        unused = [one for one in templates if not any(uses_template(s, one) for s in self._phrased)]
        # Its words in public must not depend on what was said on a private channel.
        text = fill_template(unused or templates, self.public_talk, rng, who=name, **blanks)
        self._phrased.append(text)
        return text

    def living_claimants(self, role: Role) -> list[int]:
        """Return the other living seats that claim this role."""
        return [seat for seat in self.evidence.claimants(role) if seat in self.others]

    def may_live(self, role: Role) -> bool:
        """Return whether a living seat may have this role, given the roles shown."""
        return self.facts.cast.count(role) > sum(shown == role for _, shown in self.facts.shown)

    @cached_property
    def arguers(self) -> set[int | None]:
        """The seats that have given an opinion, less its own pack and those who claim a power."""
        speakers = {line.seat for line in self.public_talk if line.claims}
        return speakers.difference([self.seat], self.pack, self.evidence.power_claims)

    @cached_property
    def unchallenged(self) -> bool:
        """Whether a day has gone by, and all who argue could be its own allies."""
        if not self.facts.ballots:
            return False
        shown = dict(self.facts.shown)
        if any(shown[seat] not in WOLF_SIDE for seat in shown if seat in self.arguers):
            return False
        known = {self.seat, *self.pack, *(seat for seat in shown if shown[seat] in WOLF_SIDE)}
        unknown_allies = sum(role in WOLF_SIDE for role in self.facts.cast) - len(known)
        return len(self.arguers - known) <= unknown_allies

    @cached_property
    def werewolves_left(self) -> int:
        return round(sum(self.private.werewolf[seat] for seat in self.alive))

    @property
    def last_chance(self) -> bool:
        """Whether the wolves are likely to win, unless a werewolf is voted out today."""
        return 2 * self.werewolves_left >= len(self.alive) - 2
