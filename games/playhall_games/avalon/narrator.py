"""Avalon in words."""

from typing import TYPE_CHECKING

from playhall_engine.narrator import Narrator
from playhall_games.avalon.models import (
    EVIL_SEATS,
    MAX_REJECTIONS,
    ROLE_HELP,
    Assassinate,
    AvalonEvent,
    AvalonMove,
    AvalonPrivate,
    AvalonRules,
    AvalonTable,
    Inspect,
    Inspected,
    Propose,
    Proposed,
    Quest,
    Quested,
    Role,
    Shot,
    Vote,
    Voted,
    fails_needed,
    is_approved,
)
from playhall_protocol.base import Result

if TYPE_CHECKING:
    from playhall_protocol.talk import Claim

# A role, another that it is pointless without, and why.
_NEEDS = (
    ("morgana", "percival", "Morgana has nobody to fool without Percival."),
    ("percival", "merlin", "Percival has nobody to protect without Merlin."),
    ("mordred", "merlin", "Mordred has nobody to hide from without Merlin."),
    ("assassin", "merlin", "The Assassin has nobody to shoot without Merlin."),
)
_ENDINGS = {
    "quests_failed": "Three quests failed, so evil wins.",
    "rejections": "Five teams in a row were rejected, so evil wins.",
    "quests_won": "Three quests succeeded, so good wins.",
}
_SECONDS_ON_SCREEN = {"proposed": 2.0, "voted": 3.5, "quested": 4.0, "inspected": 3.0, "shot": 3.0}
_CLAIMED_AS = {"servant": "a loyal servant", "minion": "a minion", "assassin": "the Assassin"}


class AvalonNarrator(Narrator[AvalonRules]):
    quests = 0  # played so far
    shot: int | None = None

    def help(self) -> list[str]:
        seats = len(self.names)
        fourth = " The fourth quest takes two." if 2 in fails_needed(seats) else ""
        lines = [
            f"Good needs three quests to succeed. {EVIL_SEATS[seats]} of the {seats} players are "
            "secretly evil, and need three to fail.",
            "The leader proposes a team and everyone votes. A tie rejects it, and five rejections "
            "in a row win for evil.",
            "An approved team plays secret cards, and good players always play success. "
            f"One fail card sinks the quest.{fourth}",
        ]
        unseen = ", but for Oberon" if "oberon" in self.rules.roles else ""
        lines[0] += f" The evil players know each other{unseen}."
        if self.rules.shooter:
            lines.append("If good wins three quests, evil has one shot at naming Merlin to win.")
        if self.rules.lady:
            lines.append(f"The Lady of the Lake: {AvalonRules.model_fields['lady'].description}")
        cast = self.rules.cast(seats)
        return lines + [
            f"{role.title()}: {text}" for role, text in ROLE_HELP.items() if role in cast
        ]

    def warnings(self) -> list[str]:
        roles = self.rules.roles
        return [text for role, needed, text in _NEEDS if role in roles and needed not in roles]

    def event(self, event: AvalonEvent) -> str:
        names = self.names
        match event:
            case Proposed():
                return f"{names[event.seat]} proposes {self.listed(event.team)}."
            case Voted():
                against = [seat for seat, approves in enumerate(event.approvals) if not approves]
                ayes, noes = len(names) - len(against), len(against)
                verdict = "approved" if is_approved(event.approvals) else "rejected"
                who = f" Against: {self.listed(against)}." if ayes and noes else ""
                return f"The team is {verdict}: {ayes} for, {noes} against.{who}"
            case Quested():
                self.quests += 1
                outcome = "succeeds" if event.success else "fails"
                cards = "1 fail card" if event.fails == 1 else f"{event.fails or 'no'} fail cards"
                return f"Quest {self.quests} {outcome}, with {cards}."
            case Inspected():
                return f"The Lady shows {names[event.seat]} the side of {names[event.target]}."
            case Shot():
                self.shot = event.target
                return f"Evil names {names[event.target]} as Merlin."

    def call_out(self, event: AvalonEvent, sentence: str) -> str:
        return sentence

    def phase_call(self, table: AvalonTable) -> str:
        match table.phase:
            case "propose":
                size = table.team_sizes[len(table.quests)]
                return f"{self.names[table.leader]} picks {size} for quest {len(table.quests) + 1}."
            case "vote" if table.rejections == MAX_REJECTIONS - 1:
                return "Everyone, vote. If this team is rejected, evil wins."
            case "vote":
                return "Everyone, vote."
            case "quest":
                return "Team, play your cards."
            case "inspect" if table.lady is not None:
                return f"{self.names[table.lady]}, use the Lady of the Lake."
            case "assassinate":
                return "Good has three quests. Evil, you have one shot: who is Merlin?"
        return ""

    def pace(self, event: AvalonEvent) -> float:
        return _SECONDS_ON_SCREEN[event.type]

    def claim(self, claim: "Claim") -> str:
        match claim.type:
            case "role":
                return f"I'm {_CLAIMED_AS.get(claim.role, claim.role.title())}."
            case "saw":
                side = "evil" if claim.evil else "good"
                source = "The Lady showed me" if self.rules.lady else "I know"
                return f"{source} that {self.names[claim.seat]} is {side}."
        return super().claim(claim)

    def move(self, move: AvalonMove) -> str:
        match move:
            case Propose():
                return f"Propose {self.listed(move.team)}"
            case Vote():
                return "Approve" if move.approve else "Reject"
            case Quest():
                return "Play success" if move.success else "Play fail"
            case Inspect():
                return f"Use the Lady on {self.names[move.target]}"
            case Assassinate():
                return f"Name {self.names[move.target]} as Merlin"

    def table(self, table: AvalonTable) -> list[str]:
        won = sum(quest.success for quest in table.quests)
        lines = [
            f"Quests so far: {won} succeeded and {len(table.quests) - won} failed.",
            f"Team sizes, by quest: {', '.join(map(str, table.team_sizes))}.",
            f"Leader: {self.names[table.leader]}. The next seat leads next.",
            f"Teams rejected in a row: {table.rejections} of {MAX_REJECTIONS}.",
        ]
        if table.team:
            lines.append(f"Team: {self.listed(table.team)}.")
        if table.lady is not None:
            lines.append(f"The Lady is with {self.names[table.lady]}.")
        return [*lines, call] if (call := self.phase_call(table)) else lines

    def private(self, private: AvalonPrivate) -> list[str]:
        lines = [f"Role: {self.role(private)}.", ROLE_HELP[private.role]]
        if private.sees:
            lines.append(f"{self._seen_as(private.role)}: {self.listed(private.sees)}.")
        if private.role == self.rules.shooter:
            lines.append("The shot at Merlin is yours.")
        for seen in private.inspected:
            lines.append(
                f"The Lady showed {self.names[seen.seat]} {'evil' if seen.evil else 'good'}."
            )
        return lines

    def _seen_as(self, role: Role) -> str:
        if role == "percival":
            seen = (other for other in ("merlin", "morgana") if other in self.rules.roles)
            return " or ".join(other.title() for other in seen)
        return "Evil" if role == "merlin" else "With you"

    def role(self, private: AvalonPrivate) -> str:
        return private.role.title()

    def ending(self, result: Result, table: AvalonTable) -> str:
        if self.shot is None or table.roles is None:
            return _ENDINGS[result.reason]
        target, merlin = self.names[self.shot], self.names[table.roles.index("merlin")]
        if result.reason == "assassination":
            return f"Good won three quests, but evil found Merlin: it was {merlin}."
        return f"Good won three quests. Evil named {target}, but Merlin was {merlin}."
