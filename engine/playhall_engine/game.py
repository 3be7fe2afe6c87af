"""A game's definition: the one object that a package offers to Playhall."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Annotated, Any, Literal, cast

from pydantic import Field, TypeAdapter, ValidationError, create_model

from playhall_engine.engine import (
    AnyEngine,
    Engine,
    IllegalMove,
    Setup,
    find_move,
    legal_move,
    listed_but_for_text,
)
from playhall_engine.narrator import Narrator
from playhall_engine.options import options_of
from playhall_engine.reader.vocabulary import Vocabulary
from playhall_engine.stream import ZERO_SEED, Stream
from playhall_protocol.base import DECODED, MAX_SEATS, Options, Rules, Untyped, Wire, placeholders
from playhall_protocol.codec import plain, plain_move
from playhall_protocol.errors import Refused, explain
from playhall_protocol.offers import GameOffer, Preset
from playhall_protocol.talk import ClaimType
from playhall_protocol.to_client import AnyState, Prompt, State

_OPTIONS: TypeAdapter[Options] = TypeAdapter(Options)


@dataclass(frozen=True, kw_only=True, eq=False)
class Game:
    """Defines a game. Name it in the entry point group `playhall.games`; see docs/games.md.

    Only the first nine fields are required.
    """

    name: str  # on the wire and in commands: lower case, digits and underscores
    title: str
    min_seats: int
    max_seats: int
    engine: type[AnyEngine]
    move: Any  # a model, or a union of models, each with a literal `type`
    event: Any  # likewise
    table: type[Wire]  # what everyone sees
    private: type[Wire]  # what one seat sees

    # What most games add
    about: str = ""  # a one-line pitch
    narrator: type[Narrator[Any]] = Narrator
    rules: type[Rules] = Rules
    reveals: Sequence[type[Wire]] = ()  # the events that may tell what was secret or random

    # Setting up a table
    usual_seats: int | None = None  # for "play now"; by default the fewest
    presets: Sequence[Preset] = ()  # clients start from the first that suits the table
    clock: int | None = None  # seconds for a move, unless the host says otherwise
    paced: bool = True  # whether built-in bots pause, so that people can follow
    order: int = 100  # games are listed by this, and then by name

    # Talk
    claims: Sequence[ClaimType] = ()  # what its seats can assert to each other
    vocabulary: Vocabulary = field(default_factory=Vocabulary)  # for reading claims in typed talk
    # The values of `table.phase` in which built-in bots let the people in `table.waiting` go first.
    talk_phases: Sequence[str] = ()

    # Records
    revision: int = 1  # raise it when a change would make an old game play out differently
    deal: type[Wire] | None = None  # a fixed opening, if records may give one

    # For `playhall.envs`, which otherwise derives both from the models; see docs/environments.md.
    all_moves: Callable[[int, Any], Iterable[Wire]] | None = None  # from the seats and the rules
    observation: Callable[[Any], Iterable[Any]] | None = None  # numbers, from a `Turn`

    def __post_init__(self) -> None:
        if not re.fullmatch(r"[a-z][a-z0-9_]{0,39}", self.name):
            raise ValueError(f"the name {self.name!r} should be up to 40 of a-z, 0-9 and _")
        if not 1 <= self.min_seats <= self.max_seats <= MAX_SEATS:
            raise ValueError(f"min_seats and max_seats must be in order, from 1 to {MAX_SEATS}")

    def parse_rules(self, seats: int, options: Mapping[str, object] | None = None) -> Any:
        """Return the rules with defaults filled in. An impossible table raises `Refused`."""
        if not self.min_seats <= seats <= self.max_seats:
            fixed = self.min_seats == self.max_seats
            allowed = self.min_seats if fixed else f"{self.min_seats} to {self.max_seats}"
            raise Refused("bad_rules", f"{self.title} takes {allowed} seats, not {seats}")
        try:
            rules = self.rules.model_validate(options or {})
            rules.check_seats(seats)
        except ValidationError as error:
            raise Refused("bad_rules", explain(error, unknown="option")) from None
        except ValueError as error:
            raise Refused("bad_rules", str(error)) from None
        return rules

    def read_rules(self, options: Mapping[str, object]) -> Any:
        """Return the rules of a room that a server has accepted, ignoring unknown options."""
        return self.rules.model_validate(options, extra="ignore")

    def parse_move(self, move: object, *, request: bool = False) -> Any:
        """Return a move's model, from a model or plain data. A malformed one raises `Refused`.

        In a `request`, a field that the game does not know is a fault.
        """
        data = plain(move) if isinstance(move, Untyped) else move
        try:
            return self.move_adapter.validator.validate_python(
                data, extra="forbid" if request else None, context=DECODED
            )
        except ValidationError as error:
            reason = explain(error, within="move") if request else explain(error, tagged=True)
            raise Refused("bad_message", reason) from None

    def start(
        self,
        seats: int,
        rules: Rules | None = None,
        seed: bytes = ZERO_SEED,
        deal: Mapping[str, object] | None = None,
        revision: int | None = None,
    ) -> AnyEngine:
        """Deal a game from a seed, or from a fixed opening. `rules` come from `parse_rules`."""
        rules = self.parse_rules(seats) if rules is None else rules
        revision = self.revision if revision is None else revision
        if not 1 <= revision <= self.revision:
            raise Refused(
                "bad_record",
                f"the rules of revision {revision} are unknown here; "
                f"the newest of {self.title} that is installed is {self.revision}",
            )
        if deal is None or (self.deal is None and not deal):
            return self.engine(Setup(self.name, seats, rules, Stream(seed), revision))
        try:
            if self.deal is None:
                raise ValueError("this game takes no fixed opening")
            opening = self.deal.model_validate(deal, context=DECODED)
            return self.engine(Setup(self.name, seats, rules, Stream(seed), revision, opening))
        except ValueError as error:
            reason = explain(error) if isinstance(error, ValidationError) else error
            raise Refused("bad_record", f"deal: {reason}") from None

    @property
    def can_be_sampled(self) -> bool:
        """Whether its engine defines `fill_in`."""
        return self.engine.fill_in is not Engine.fill_in

    def sample(self, turn: Any) -> AnyEngine:
        """Return a game that agrees with a `Turn`, with what that hides drawn from `turn.rng`."""
        return self._filled_in(turn, turn.rng.randbytes(32))

    def _filled_in(self, turn: Any, seed: bytes) -> AnyEngine:
        engine = self.start(turn.seats, turn.rules, seed)
        engine.events = list(turn.history)
        engine.fill_in(turn)
        return engine

    def legal_in(self, turn: Any, answer: object) -> Any:
        """Return a bot's answer to a `Turn` as a move, or raise `Refused` with the reason.

        Typed text is judged in a sample, so nothing secret is used. Without `fill_in` there is
        no sample, and the text is left for the real game to judge.
        """
        move = self.parse_move(plain_move(answer))
        if (listed := find_move(move, turn.moves)) is not None:
            return listed
        if not listed_but_for_text(move, turn.moves):
            raise IllegalMove("illegal_move", "that is not one of your legal moves")
        if not self.can_be_sampled:
            return move
        return legal_move(self._filled_in(turn, ZERO_SEED), turn.seat, move)

    @cached_property
    def state(self) -> type[AnyState]:
        """The model of the `state` message, with this game's own types."""
        name, move = self.name.title().replace("_", ""), _tagged(self.move)
        prompt: Any = create_model(f"{name}Prompt", __base__=_with_types(Prompt, move))
        base = _with_types(State, self.table, self.private, _tagged(self.event), move)
        fields: dict[str, Any] = {"game": Literal[self.name], "prompt": prompt | None}
        return cast("type[AnyState]", create_model(f"{name}State", __base__=base, **fields))

    @cached_property
    def offer(self) -> GameOffer:
        """The game's description in `welcome`. A faulty definition raises here."""
        seats = self.usual_seats or self.min_seats
        rules = self.parse_rules(seats)
        _OPTIONS.validate_python(plain(rules))
        presets = [self._fitted(preset) for preset in self.presets]
        suited = (preset for preset in presets if preset.min_seats <= seats <= preset.max_seats)
        dealt = next((self.parse_rules(seats, preset.rules) for preset in suited), rules)
        return GameOffer(
            game=self.name,
            title=self.title,
            about=self.about,
            min_seats=self.min_seats,
            max_seats=self.max_seats,
            usual_seats=seats,
            clock=self.clock,
            help=self.narrator(dealt, placeholders(seats)).help(),
            rules_schema=self.rules.model_json_schema(),
            options=options_of(self.rules),
            claims=list(self.claims),
            presets=presets,
        )

    def _fitted(self, preset: Preset) -> Preset:
        """Return a preset limited to this game's table sizes, and check it at each of them."""
        fewest, most = max(preset.min_seats, self.min_seats), min(preset.max_seats, self.max_seats)
        for seats in range(fewest, most + 1):
            try:
                self.parse_rules(seats, preset.rules)
            except Refused as refusal:
                raise ValueError(f"the preset {preset.name!r} is unplayable: {refusal}") from None
        return preset.model_copy(update={"min_seats": fewest, "max_seats": most})

    @cached_property
    def move_adapter(self) -> TypeAdapter[Any]:
        return TypeAdapter(_tagged(self.move))


def _tagged(union: Any) -> Any:
    return Annotated[union, Field(discriminator="type")]


def _with_types(generic: Any, *types: Any) -> Any:
    return generic[types]
