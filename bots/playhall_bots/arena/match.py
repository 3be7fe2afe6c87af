"""A run of arena games. The seating and the deal of each follow from the seed."""

import hashlib
import random
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from statistics import fmean

from playhall_bots.arena.calls import Steps, run_steps
from playhall_bots.arena.game import LocalGame, PlayedGame, UnfinishedGame, result_of
from playhall_bots.arena.roles import roles_of, seating_with, seats_by_role
from playhall_bots.arena.summary import GameSummary, NoResult
from playhall_bots.arena.transcript import transcript
from playhall_bots.catalogue import load_bot
from playhall_bots.kit.bot import Bot, describe, make_bot
from playhall_bots.kit.counters import added_up
from playhall_bots.kit.faults import BotFault, DeclaredFault, RunFailed
from playhall_engine.engine import AnyEngine, group_by_side
from playhall_engine.installed import find_game
from playhall_engine.records.outcome import is_draw
from playhall_engine.referee.referee import Referee
from playhall_protocol.base import Rules
from playhall_protocol.errors import PlayhallError, quoted
from playhall_protocol.records import RecordPlayer

DEALS_TRIED = 500  # for one that has the fixed roles, in a game that does not always deal them


@dataclass(frozen=True)
class Match:
    """A run of games between the same bots, one to a seat."""

    game: str
    rules: Rules
    bots: tuple[str, ...]  # as `load_bot` takes them
    games: int
    seed: int
    recorded: bool = False
    # If set, it goes into each deal, and none is played twice: an entrant could remember it.
    fresh_deals: str | None = None
    transcribed: bool = False
    fixed_roles: Mapping[int, str] = field(default_factory=dict)  # or sides, by bot

    @property
    def seats(self) -> int:
        return len(self.bots)

    def load(self) -> list[type[Bot]]:
        """Return the bots' classes. One that cannot play at this table raises, saying why."""
        entrants = [load_bot(spec) for spec in self.bots]
        for entrant in entrants:
            objection = entrant.offer.objection(self.game, self.seats, self.rules.model_dump())
            if objection:
                raise PlayhallError(objection)
        return [entrant.bot_class for entrant in entrants]

    def deal_of(self, number: int) -> int:
        """Return a game's deal. Each is played once a seat, so that every bot holds every hand.

        With fixed roles the bots cannot move round, so each game has a deal of its own.
        """
        return number if self.fixed_roles else number // len(self.bots)

    def seating(self, number: int) -> list[int]:
        """Return the bot in each seat."""
        if self.fixed_roles:
            return self._deal_with_roles(number)[1]
        # Neighbours change with each deal, or one bot would always suffer the same one's picks.
        rest = list(range(1, len(self.bots)))
        random.Random(self._derive("order", self.deal_of(number))).shuffle(rest)
        order, turns = [0, *rest], number % len(self.bots)
        return order[turns:] + order[:turns]

    def fixture(self, number: int) -> tuple["Match", int, Sequence[int]]:
        """Return a game's match, its number there and that match's bots, as a round robin does."""
        return self, number, range(len(self.bots))

    def play(self, number: int, classes: Sequence[type[Bot]]) -> GameSummary:
        """Play one game. A fault in a bot, or in the game's own code, raises `NoResult`."""
        return run_steps(self.steps(number, classes))

    def steps(
        self, number: int, classes: Sequence[type[Bot]], scheduled: int | None = None
    ) -> Steps[GameSummary]:
        """Play as `play` does, yielding whenever async bots are to be awaited."""
        try:
            seating = self.seating(number)
            rngs = [random.Random(self._derive(name, number)) for name in self._rng_labels(seating)]
            random.seed(self._derive("global", number))  # for a bot that ignores `turn.rng`
            bots = [make_bot(classes[bot]) for bot in seating]
            game = LocalGame(self.game, self.rules, bots, self.deal_seed(number), rngs)
            played = yield from game.steps_to_end()
            return self.outcome(number, played, scheduled)
        except Exception as error:
            raise self.no_result(number, error) from error

    def outcome(self, number: int, played: PlayedGame, scheduled: int | None = None) -> GameSummary:
        """Sum up a game. `scheduled` is its place in a round robin, if this match is one's part."""
        scheduled, seating = number if scheduled is None else scheduled, self.seating(number)
        held = [
            [seat for seat, sitter in enumerate(seating) if sitter == bot]
            for bot in range(len(self.bots))
        ]
        forfeits = {seating[seat]: why for seat, why in played.forfeits.items()}
        result = result_of(played.referee.engine, [seat for bot in forfeits for seat in held[bot]])
        winners = set(result.winners)
        drawn = not forfeits and is_draw(len(seating), winners, played.sides)
        sharers = set(range(len(seating))) if drawn else winners
        won = [not sharers.isdisjoint(seats) for seats in held]
        roles = played.roles if any(played.roles) else roles_of(played.referee.engine)
        moves, told = Counter(move.seat for move in played.referee.moves), None
        if self.transcribed:
            names = [self.bots[bot] for bot in seating]
            told = transcript(scheduled, played, result, self.dealt(number), names, roles)
        scores = result.scores
        counters = [added_up(played.counters[one] for one in seats) for seats in held]
        return GameSummary(
            number=scheduled,
            reason=result.reason,
            won=won,
            moves=[sum(moves[seat] for seat in seats) for seats in held],
            cpu_seconds=[sum(played.seconds[seat] for seat in seats) for seats in held],
            real_seconds=[sum(played.real_seconds[seat] for seat in seats) for seats in held],
            shared_by=max(1, min(sum(won), len(group_by_side(sharers, played.sides)))),
            sides_won={name: not winners.isdisjoint(side) for name, side in played.sides.items()},
            forfeits=forfeits,
            scores=[fmean(scores[seat] for seat in seats) for seats in held] if scores else [],
            roles_won=[_roles_won(seats, roles, sharers) for seats in held] if any(roles) else [],
            counters=counters if any(counters) else [],
            record=self._record(number, played.referee) if self.recorded else None,
            transcript=told,
        )

    def no_result(self, number: int, error: Exception) -> NoResult:
        """Return the failure of a game that `error` ended, which says which game it was."""
        if not isinstance(error, BotFault):
            return NoResult(f"{self.place(number)}: the game's code raised {describe(error)}")
        failure = NoResult(f"{self.place(number)}, {error}")
        fault = error.__cause__ if isinstance(error, UnfinishedGame) else error
        failure.declared = isinstance(fault, DeclaredFault)
        failure.stops_run = isinstance(fault, RunFailed)
        if isinstance(error, UnfinishedGame):
            failure.bot = self.bots[self.seating(number)[error.seat]]
            failure.record = self._record(number, error.referee)
        return failure

    def place(self, number: int) -> str:
        """Describe a game by the arguments that repeat it."""
        return f"{self.game} game {number + 1} with --seed {self.seed}"

    def _rng_labels(self, seating: list[int]) -> list[str]:
        """Return the label that each seat's `turn.rng` is derived from."""
        return [f"bot {bot}" for bot in seating]

    def deal_seed(self, number: int) -> bytes:
        if self.fixed_roles:
            return self._deal_with_roles(number)[0]
        if self.fresh_deals is not None:
            return self._derive(f"fresh deal {self.fresh_deals}", number)
        return self._derive("deal", self.deal_of(number))

    def dealt(self, number: int) -> AnyEngine:
        """Return a game as it stands at the deal."""
        return find_game(self.game).start(self.seats, self.rules, self.deal_seed(number))

    def _deal_with_roles(self, number: int) -> tuple[bytes, list[int]]:
        """Return a game's seed and seating. Bots are moved, and never cards, so records replay."""
        rng = random.Random(self._derive("deal with roles", number))
        in_play: set[str] = set()
        for _ in range(DEALS_TRIED):
            seed = rng.randbytes(32)
            dealt = find_game(self.game).start(self.seats, self.rules, seed)
            if seating := seating_with(self.fixed_roles, dealt, rng):
                return seed, seating
            in_play.update(seats_by_role(dealt))
        if not in_play:
            raise PlayhallError(f"{self.game} has no roles or sides to fix")
        wanted = " and ".join(map(quoted, self.fixed_roles.values()))
        raise PlayhallError(
            f"no deal has {wanted} at {self.seats} seats under these rules; "
            f"the roles and sides in play are {', '.join(sorted(in_play))}"
        )

    def _record(self, number: int, referee: Referee) -> str:
        players = [RecordPlayer(name=self.bots[bot], bot=True) for bot in self.seating(number)]
        record = referee.record(self.deal_seed(number), players=tuple(players), anonymous=True)
        return record.model_dump_json()

    def _derive(self, purpose: str, index: int) -> bytes:
        return hashlib.sha256(f"{self.seed}/{purpose}/{index}".encode()).digest()


def _roles_won(seats: Sequence[int], roles: Sequence[str], winners: set[int]) -> dict[str, bool]:
    """Return the roles of a bot's seats, and whether it won in each."""
    winning = {roles[seat] for seat in seats if seat in winners}
    return {roles[seat]: roles[seat] in winning for seat in seats if roles[seat]}
