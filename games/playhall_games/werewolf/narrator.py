"""Werewolf in words."""

from collections import Counter
from collections.abc import Iterable
from typing import TYPE_CHECKING

from playhall_engine.narrator import Narrator
from playhall_games.werewolf.engine import most_named
from playhall_games.werewolf.models import (
    CLOCKS_IN_A_DAY,
    QUIET_DAYS_TO_STALEMATE,
    ROLE_HELP,
    ROLES,
    WOLF_SIDE,
    Dawn,
    DayVoted,
    Night,
    WerewolfEvent,
    WerewolfMove,
    WerewolfPrivate,
    WerewolfRules,
    WerewolfTable,
    death_in,
)
from playhall_protocol.base import Result

if TYPE_CHECKING:
    from playhall_protocol.talk import Claim

_ENDINGS = {
    "village": "The last werewolf is dead, so the village wins.",
    "wolves": "The werewolves can no longer be outvoted, so they win.",
    "stalemate": f"Nobody has died for {QUIET_DAYS_TO_STALEMATE} days, so nobody wins.",
}


def roles_in_words(roles: Iterable[str]) -> str:
    """Describe roles as in "2 werewolves, a seer and 4 villagers"."""
    counts = Counter(roles)
    *others, last = [_counted(role, counts[role]) for role in ROLES if counts[role]]
    return f"{', '.join(others)} and {last}" if others else last


def _counted(role: str, count: int) -> str:
    if count == 1:
        return f"a {role}"
    return f"{count} werewolves" if role == "werewolf" else f"{count} {role}s"


def _verdict(evil: bool) -> str:
    return "a werewolf" if evil else "not a werewolf"


class WerewolfNarrator(Narrator[WerewolfRules]):
    day = 0  # dawns so far
    died: int | None = None  # in the latest event

    def help(self) -> list[str]:
        rules, cast = self.rules, self.rules.cast(len(self.names))
        first = "" if rules.first_kill else " Nobody dies on the first night."
        tie = "a tie goes by lot" if rules.tie == "lot" else "on a tie nobody is"
        split = ", and a lot settles an even split" if cast.count("werewolf") > 1 else ""
        shown = "Their roles are shown." if rules.reveal else "Their roles stay hidden."
        return [
            f"This village has {roles_in_words(cast)}. It wins when no werewolf lives. The "
            "werewolves win when they are as many as all the other living players.",
            "At night everyone names someone, so that nobody stands out. The player whom most "
            f"werewolves name dies{split}. Without a night power, your choice is only a guess."
            f"{first}",
            f"By day, talk and then vote. Whoever has the most votes is out, and {tie}. If you "
            "abstain, the others decide, even if only one of them votes. The day ends when all "
            f"have chosen, and its clock is {CLOCKS_IN_A_DAY} times the night's.",
            f"The dead talk only among themselves, and still win with their side. {shown}",
            *(f"{role.title()}: {text}" for role, text in ROLE_HELP.items() if role in cast),
        ]

    def warnings(self) -> list[str]:
        cast = self.rules.cast(len(self.names))
        cautions = {
            "Without a seer, the village has little to go on.": "seer" not in cast,
            "A medium learns nothing new while the roles of the dead are shown.": (
                "medium" in cast and self.rules.reveal
            ),
            "Werewolves and traitors hold half the votes or more.": (
                2 * sum(role in WOLF_SIDE for role in cast) >= len(cast)
            ),
        }
        return [text for text, applies in cautions.items() if applies]

    def event(self, event: WerewolfEvent) -> str:
        self.died = death_in(event)
        if isinstance(event, DayVoted):
            return f"{self._outcome(event)} {self._tally(event)}".strip()
        self.day += 1
        if event.died is not None:
            return f"Day {self.day} dawns. {self.names[event.died]} was killed in the night."
        if self.day == 1 and not self.rules.first_kill:
            return "Day 1 dawns. There are tracks in the village, but everyone is alive."
        return f"Day {self.day} dawns. Nobody died in the night."

    def _outcome(self, event: DayVoted) -> str:
        leaders = most_named(event.votes)
        if not leaders:
            return "Everyone abstained, so nobody is out."
        if event.out is None:
            return f"{self.listed(leaders)} tie, so nobody is out."
        if len(leaders) > 1:
            return f"{self.listed(leaders)} tie, and the lot puts {self.names[event.out]} out."
        return f"{self.names[event.out]} is voted out."

    def _tally(self, event: DayVoted) -> str:
        counts = Counter(target for target in event.votes if target is not None)
        lines = []
        for target, count in counts.most_common():
            voters = [seat for seat, vote in enumerate(event.votes) if vote == target]
            lines.append(f"{count} for {self.names[target]} ({self.listed(voters)})")
        return f"Votes: {'; '.join(lines)}." if lines else ""

    def call_out(self, event: WerewolfEvent, sentence: str) -> str:
        return self._outcome(event) if isinstance(event, DayVoted) else sentence

    def phase_call(self, table: WerewolfTable) -> str:
        just_shown = (one for one in table.shown if one.seat == self.died)
        was = "".join(f"{self.names[one.seat]} was a {one.role}. " for one in just_shown)
        if table.phase == "night":
            return f"{was}Night {table.day} falls. Everyone, choose someone in secret."
        return f"{was}Talk it over, and then vote."

    def pace(self, event: WerewolfEvent) -> float:
        return 3.5 if isinstance(event, Dawn) else 6.0

    def claim(self, claim: "Claim") -> str:
        match claim.type:
            case "role":
                alone = sum(role == claim.role for role in self.rules.cast(len(self.names))) == 1
                return f"I'm {'the' if alone and claim.role != 'villager' else 'a'} {claim.role}."
            case "side" if claim.evil:
                return f"I think {self.names[claim.seat]} is with the wolves."
            case "side":
                return f"I trust {self.names[claim.seat]}."
            case "saw":
                return f"I saw that {self.names[claim.seat]} is {_verdict(claim.evil)}."
        return super().claim(claim)

    def move(self, move: WerewolfMove) -> str:
        # A night's labels are the same for every role, in case a neighbour is looking.
        if move.target is None:
            return "Choose nobody" if isinstance(move, Night) else "Abstain"
        name = self.names[move.target]
        return f"Choose {name}" if isinstance(move, Night) else f"Vote {name} out"

    def table(self, table: WerewolfTable) -> list[str]:
        time = {"night": "Night", "vote": "Day", "over": "Ended on day"}[table.phase]
        lines = [f"{time} {table.day}.", f"Alive: {self.listed(table.alive)}."]
        roles = {shown.seat: f" ({shown.role})" for shown in table.shown}
        dead = [seat for seat in range(len(self.names)) if seat not in table.alive]
        if dead:
            lines.append(f"Dead: {', '.join(self.names[s] + roles.get(s, '') for s in dead)}.")
        return lines

    def private(self, private: WerewolfPrivate) -> list[str]:
        lines = [f"Role: {self.role(private)}.", ROLE_HELP[private.role]]
        if private.role == "werewolf" and not self.rules.first_kill:
            lines[-1] += " Under these rules, the first night kills nobody."
        if private.role not in ("werewolf", "seer", "guard"):
            lines[-1] += " Your choice at night has no effect."
        if private.sees:
            lines.append(f"With you: {self.listed(private.sees)}.")
        elif private.role == "werewolf":
            lines.append("You are the only werewolf.")
        verb = "was" if private.role == "medium" else "is"
        for seen in dict.fromkeys(private.inspected):
            lines.append(f"{self.names[seen.seat]} {verb} {_verdict(seen.evil)}.")
        return lines

    def role(self, private: WerewolfPrivate) -> str:
        return private.role.title()

    def ending(self, result: Result, table: WerewolfTable) -> str:
        pack = [seat for seat, role in enumerate(table.roles or ()) if role == "werewolf"]
        were = "The werewolf was" if len(pack) == 1 else "The werewolves were"
        return f"{_ENDINGS[result.reason]} {were} {self.listed(pack)}."
