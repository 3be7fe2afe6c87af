"""Answers about teams: whom to send, how a seat votes, and why."""

from collections.abc import Sequence

import numpy as np

from playhall_bots.games.avalon.people.public_history import Round
from playhall_bots.games.avalon.talk import templates
from playhall_bots.games.avalon.talk.opinions import AvalonOpinions
from playhall_bots.social.phrases import Line, line, listed, rough_percent
from playhall_games.avalon.models import (
    MAX_REJECTIONS,
    Proposed,
    Vote,
)
from playhall_protocol.talk import TeamClaim


class TeamAnswers(AvalonOpinions):
    def names_of(self, seats: Sequence[int]) -> str:
        return listed(map(self.name, sorted(seats, key=lambda seat: seat == self.turn.seat)))

    def odds_of_team(self, team: Sequence[int]) -> list[Line]:
        chance = rough_percent(self.speech.chance_clean(team))
        return self.say(
            "From the votes and quests so far, I give {team} a {chance}% chance of being all good.",
            team=self.names_of(team),
            chance=chance,
        )

    def why_vote(self) -> list[Line]:
        public, question = self.public, self.question
        if other := self.asked_about_another():
            return other
        meant = self._rounds_meant()
        is_past = question.has("did|last|voted|rejected|approved|was|keep") and meant
        if self.turn.table.phase == "vote" and not is_past:
            return self.vote()
        if not meant:
            return self.say("I haven't voted on any such team yet.")
        rejected = question.has("reject\\w*|against|no|down\\w*")
        if rejected == question.has("approv\\w+|accept\\w*|yes"):
            return self._explained(meant[-1])
        approved = rejected == question.has("not")
        fitting = [at for at in meant if public.rounds[at].approvals[self.turn.seat] == approved]
        if fitting:
            return self._explained(fitting[-1])
        on_the_table = public.proposal and public.proposal.leader in self._leaders_meant()
        if on_the_table and self._vote and self._vote.approve == approved:
            return self.vote()
        return self.opening_with("I didn't.", self._explained(meant[-1]))

    def _leaders_meant(self) -> Sequence[int | None]:
        """Return whose teams a question may mean: "my team" is one that the asker led."""
        question = self.question
        if question.has("my|mine"):
            return [question.asker]
        if question.has("S (is )?(team|pick|proposal)"):
            return question.about
        return [self.turn.seat] if question.has("your own") else range(self.turn.seats)

    def _rounds_meant(self) -> list[int]:
        leaders = self._leaders_meant()
        meant = [at for at, voted in enumerate(self.public.rounds) if voted.leader in leaders]
        return meant[:1] if self.question.has("first") else meant

    def _explained(self, at: int) -> list[Line]:
        then = self.public
        while len(then.rounds) > at:  # go back to just before that vote
            then = then.previous
        return [self.speech.explain_vote(self.public.rounds[at], then.rejections, len(then.quests))]

    def opinion(self) -> list[Line]:
        """Take "why me?" as a question about its pick, if it has just picked the asker."""
        picks = [one for one in self.turn.history if isinstance(one, Proposed)]
        picked = (
            picks and picks[-1].seat == self.turn.seat and self.question.asker in picks[-1].team
        )
        if picked and self.question.has("why me"):
            return self.why_team()
        return super().opinion()

    def why_team(self) -> list[Line]:
        turn, question = self.turn, self.question
        if other := self.asked_about_another():
            return other
        own = [one for one in turn.history if isinstance(one, Proposed) and one.seat == turn.seat]
        proposal = self.public.proposal
        if proposal and proposal.leader != turn.seat and not (own and question.has("you|your")):
            return self.say("That was not my pick. Ask {who}.", who=turn.names[proposal.leader])
        if not own:
            return self.opening_with("I haven't picked a team yet.", self.team_advice())
        team, named = own[-1].team, list(question.about)
        if question.has("me|i") and question.asker is not None:
            named.append(question.asker)
        seat = next(
            one for one in (*named, *sorted(team, key=self.chance_evil)) if one != turn.seat
        )
        verdict, who = self.speech.verdict_on(seat), self.name(seat)
        if seat not in team:
            why = (
                self.addressed(seat, verdict.why.text)
                if verdict and verdict.evil
                else f"there was room for only {len(team)}"
            )
            return self.say("I left {who} off because {why}.", who=who, why=why)
        reason = self.speech.reasons.in_favour(seat)
        why = (
            self.addressed(seat, reason.text)
            if reason
            else "a quest is the best way to test someone"
        )
        return self.say("I took {who} because {why}.", "I picked {who}: {why}.", who=who, why=why)

    def team_advice(self) -> list[Line]:
        turn, asker = self.turn, self.question.asker
        size = turn.table.team_sizes[min(len(turn.table.quests), len(turn.table.team_sizes) - 1)]

        def doubt(seat: int) -> float:
            # A leader will hardly stay at home, so the asker goes unless they are suspect.
            return 0 if seat == asker and not self.leaning(seat) else self.chance_evil(seat)

        team = sorted([turn.seat, *sorted(self.others, key=doubt)[: size - 1]])
        why = "I know I'm good, and the rest need testing"
        if trusted := self.speech.trusted(team):
            seat, _, reason = trusted[0]
            why = f"I trust {self.name(seat)}, as {self.addressed(seat, reason.text)}"
        text = self.words("I'd send {team}. {why}.", team=self.names_of(team), why=why)
        return [line(text, TeamClaim(team=tuple(team)))]

    def team_suggestion(self) -> list[Line]:
        turn, question = self.turn, self.question
        team = set(question.about)
        if question.has("me|myself|i") and question.asker is not None:
            team.add(question.asker)
        if question.has("(?<!are )(?<!do )(?<!would )you(?! (guys|all|think|ok))|yourself"):
            team.add(turn.seat)
        if question.has("same") and turn.table.quests:
            team.update(turn.table.quests[-1].team)
        if suspects := self.speech.suspects(sorted(team)):
            return self.opening_with("I'd rather not.", self.tell(suspects[0]))
        if not team:
            return self.team_advice()
        if turn.table.leader == turn.seat and turn.table.phase == "propose":
            return self.say("I'll weigh that as I pick, {you}, but I make no promise.")
        aside = "" if turn.seat in team else ", though I prefer a team with me on it"
        return self.say(
            "I have nothing against {team}{aside}.", team=self.names_of(sorted(team)), aside=aside
        )

    def vote(self) -> list[Line]:
        """Say how it votes on the team that is on the table."""
        turn, public = self.turn, self.public
        if turn.table.phase != "vote":
            if self.question.about or self.question.has("me"):
                return self.team_suggestion()
            if public.rounds and (turn.table.phase == "quest" or self.question.has("did")):
                return self.why_vote()
            return self.opening_with("There's no team to vote on yet.", self.team_advice())
        vote = self._vote
        if vote is None:
            objection = self.speech.objection(turn.table.team, only_news=False)
            return [objection] if objection else self.say(*templates.UNSURE_OF_TEAM)
        voted = Round(public.leader, public.team, np.full(turn.seats, float(vote.approve)))
        return [
            self.speech.explain_vote(voted, public.rejections, len(public.quests), is_open=True)
        ]

    @property
    def _vote(self) -> Vote | None:
        vote = self.turn.private.pending or self.question.intended
        return vote if isinstance(vote, Vote) else None

    def advice(self) -> list[Line]:
        table, asker = self.turn.table, self.question.asker
        if self.question.has("find|catch|spot|beginner|newbie|tips?|strategy"):
            return self.say("Watch who goes on failed quests, and who votes for those teams.")
        if table.phase == "vote":
            if table.rejections == MAX_REJECTIONS - 1:
                return self.say("Approve it: a fifth rejection loses the game.")
            return self.opening_with("Vote as you see fit.", self.vote())
        if table.phase == "quest":
            return self.say("If you're on the quest and good, play success. The rest of us wait.")
        if table.phase == "inspect" and asker == table.lady:
            return self.say("Use the Lady on whoever you are least sure of.")
        return self.team_advice()

    def order(self) -> list[Line]:
        if self.turn.table.phase != "vote" and self.question.about:
            return self.accusation()
        return self.vote()
