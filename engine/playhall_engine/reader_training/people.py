"""The lines that people typed, with their labels. docs/talk.md gives the files' format."""

from collections.abc import Iterator, Sequence
from importlib.resources import files
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, TypeAdapter, ValidationError

from playhall_engine.installed import find_game
from playhall_engine.reader.claims import RECENT_LINES, Line
from playhall_engine.reader.model import Weights
from playhall_engine.reader_training.examples import Example, Item
from playhall_protocol.errors import PlayhallError, explain
from playhall_protocol.talk import AskClaim, Claim, RoleClaim, SideClaim

# Set aside before any line was looked at. Neither the rules nor the weights are fitted to them.
HELD_OUT = ("avalon-nlu/9avmeG", "llmafia/0004", "llmafia/0007", "mafia-dataset/71bf7b06")

_Labels = dict[int, dict[Literal["yes", "maybe"], frozenset[Item]]]  # by line
_LABELS = TypeAdapter(dict[str, _Labels])


class _TypedLine(BaseModel):
    seat: int = 0
    text: str | None = None  # a vote or a note has none


class _TypedGame(BaseModel):
    id: str
    game: str
    names: list[str]
    lines: list[_TypedLine]


def read_people(folder: Path) -> dict[str, list[Example]]:
    """Return each labelled game's lines, by its id."""
    try:
        labels = _LABELS.validate_json(files(__package__).joinpath("labels.json").read_bytes())
        labels |= _LABELS.validate_json((folder / "talk_labels.json").read_bytes())
        rows = (folder / "talk_humans.jsonl").read_bytes().splitlines()
        games = [_TypedGame.model_validate_json(row) for row in rows]
    except OSError as error:
        raise PlayhallError(f"cannot read {error.filename}: {error.strerror}") from None
    except ValidationError as error:
        raise PlayhallError(f"the talk in {folder} is malformed: {explain(error)}") from None
    return {game.id: list(_examples(game, labels[game.id])) for game in games if game.id in labels}


def _examples(typed: _TypedGame, labels: _Labels) -> Iterator[Example]:
    game = find_game(typed.game)
    roles = (*game.vocabulary.good_roles, *game.vocabulary.evil_roles)
    if typed.game == "werewolf":
        roles = ("villager", "werewolf")  # the recorded games of Mafia have no others
    recent: list[Line] = []
    said = set()
    for index, line in enumerate(typed.lines):
        if line.text is None:
            continue
        yes, maybe = (labels.get(index, {}).get(kind, frozenset()) for kind in ("yes", "maybe"))
        # One game's log holds most lines several times, and only the first is labelled.
        if yes or maybe or typed.id != "llmafia/0014" or (line.seat, line.text) not in said:
            earlier = recent[-RECENT_LINES:]
            yield Example(game, typed.names, roles, earlier, line.seat, line.text, yes, maybe)
            recent.append(Line(line.seat, line.text, [_claim(item) for item in sorted(yes)]))
        said.add((line.seat, line.text))


def _claim(item: Item) -> Claim:
    kind, subject = item
    if isinstance(subject, str):
        return RoleClaim(role=subject)
    return AskClaim(seat=subject) if kind == "ask" else SideClaim(seat=subject, evil=kind != "for")


def read_game(
    examples: Sequence[Example], weights: Weights
) -> Iterator[tuple[Example, tuple[Claim, ...]]]:
    """Read a game as a server would: each line after what was heard, not labelled, before it."""
    recent: list[Line] = []
    for example in examples:
        claims = example._replace(recent=recent).read(weights)
        recent.append(Line(example.speaker, example.text, claims))
        yield example, claims
