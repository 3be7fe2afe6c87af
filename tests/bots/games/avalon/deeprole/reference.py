"""CFR+ for one proposal, one assignment and one move at a time. It shares no code with the bot."""

from collections import defaultdict
from itertools import combinations, product
from math import prod

from playhall_games.avalon.models import EVIL_ROLES, TEAM_SIZES, can_see

NOISE_RATE = 0.01


def view(roles, seat):
    seen = (other for other, role in enumerate(roles) if can_see(roles[seat], role))
    return seat, roles[seat], tuple(other for other in seen if other != seat)


class Reference:
    """A decision is (view, the public moves so far). Seat 0 leads.

    `leaf(track, weights)` gives P(good wins) by assignment, from the weights by assignment.
    """

    def __init__(self, belief, shooter, track, leaf):
        self.belief, self.shooter, self.track, self.leaf = belief, shooter, track, leaf
        self.seats = len(next(iter(belief)))
        self.regrets = {}
        self.played = defaultdict(lambda: defaultdict(float))

    def solve(self, iterations):
        """The mean value by assignment, and the mean strategy, over the later half."""
        values = defaultdict(list)
        for iteration in range(iterations):
            self.strategy, self.gains = {}, defaultdict(lambda: defaultdict(float))
            self.arrived = defaultdict(lambda: defaultdict(float))
            # One walk finds the beliefs at the leaves, and a second uses their values.
            self.leaves, self.averaging = None, False
            self.walk_all()
            self.leaves = {key: self.leaf(key[0], weights) for key, weights in self.arrived.items()}
            self.gains.clear()
            self.averaging = iteration >= iterations // 2
            for roles, value in self.walk_all().items():
                values[roles].append(value)
            for decision, gains in self.gains.items():
                for action, gain in gains.items():
                    regrets = self.regrets[decision]
                    regrets[action] = max(0.0, regrets[action] + gain)
        later = {roles: found[iterations // 2 :] for roles, found in values.items()}
        return {roles: sum(found) / len(found) for roles, found in later.items()}, {
            decision: {action: weight / sum(weights.values()) for action, weight in weights.items()}
            for decision, weights in self.played.items()
        }

    def walk_all(self):
        return {roles: self.propose(roles) for roles in self.belief}

    def mix(self, decision, actions):
        if decision not in self.strategy:
            regrets = self.regrets.setdefault(decision, dict.fromkeys(actions, 0.0))
            total, even = sum(regrets.values()), 1 / len(actions)
            self.strategy[decision] = {
                action: (1 - NOISE_RATE) * (regret / total if total else even) + NOISE_RATE * even
                for action, regret in regrets.items()
            }
        return self.strategy[decision]

    def decide(self, roles, seat, public, actions, reach, then):
        """`reach` is each seat's chance of its own moves so far; `then` values an action."""
        decision = (view(roles, seat), public)
        mix = self.mix(decision, actions)
        action_values = {
            action: then(action, (*reach[:seat], reach[seat] * chance, *reach[seat + 1 :]))
            for action, chance in mix.items()
        }
        value = sum(mix[action] * action_values[action] for action in actions)
        others = self.belief[roles] * prod(reach[:seat] + reach[seat + 1 :])
        payoff = -1.5 if roles[seat] in EVIL_ROLES else 1
        for action in actions:
            self.gains[decision][action] += others * payoff * 2 * (action_values[action] - value)
            if self.averaging:
                self.played[decision][action] += reach[seat] * mix[action]
        return value

    def propose(self, roles):
        size = TEAM_SIZES[self.seats][self.track[0] + self.track[1]]
        teams = list(combinations(range(self.seats), size))
        start = (1.0,) * self.seats
        return self.decide(
            roles, 0, (), teams, start, lambda team, reach: self.vote(roles, team, (), reach)
        )

    def vote(self, roles, team, ballot, reach):
        if len(ballot) < self.seats:
            return self.decide(
                roles,
                len(ballot),
                (team,),
                (False, True),
                reach,
                lambda vote, reach: self.vote(roles, team, (*ballot, vote), reach),
            )
        if 2 * sum(ballot) > self.seats:
            spies = [seat for seat in team if roles[seat] in EVIL_ROLES]
            return self.quest(roles, (team, ballot), spies, 0, reach)
        successes, fails, rejections = self.track
        return self.stop(roles, (successes, fails, rejections + 1), (team, ballot), reach)

    def quest(self, roles, public, spies, count, reach):
        if spies:
            return self.decide(
                roles,
                spies[0],
                public,
                (False, True),
                reach,
                lambda fail, reach: self.quest(roles, public, spies[1:], count + fail, reach),
            )
        track = (self.track[0] + (count == 0), self.track[1] + (count > 0), 0)
        if track[0] < 3:
            return self.stop(roles, track, (*public, count), reach)
        if not self.shooter:
            return 1.0
        seat = roles.index(self.shooter)
        targets = sorted(set(range(self.seats)) - {seat, *view(roles, seat)[2]})
        return self.decide(
            roles, seat, (*public, 0), targets, reach, lambda at, _: float(roles[at] != "merlin")
        )

    def stop(self, roles, track, public, reach):
        if track[1] == 3 or track[2] == 5:
            return 0.0
        if self.leaves is None:
            self.arrived[track, public][roles] += self.belief[roles] * prod(reach)
            return 0.0
        return self.leaves[track, public][roles]


def every_decision(tree, strategy):
    """The solver's first strategy in the reference's terms: (decision, action, chance)."""
    setup = tree.setup
    for (team, members), (number, seen) in product(enumerate(tree.teams), enumerate(setup.views)):
        yield (seen, ()), members, strategy.propose[0, team, number]
        yield (seen, (members,)), True, strategy.vote[0, team, 1, number]
        for ballot, votes in enumerate(tree.passing):
            if number < strategy.card.shape[-1]:
                yield (seen, (members, votes)), True, strategy.card[0, team, ballot, 1, number]
            if number < strategy.shot.shape[-1]:
                shots = strategy.shot[0, team, ballot, :, number]
                for target, chance in zip(setup.targets[number], shots, strict=True):
                    yield (seen, (members, votes, 0)), target, chance
