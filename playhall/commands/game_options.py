"""The arguments that name a game and its rules, for the commands that take them."""

import json
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from playhall_protocol.base import Rules

Game = Annotated[str, typer.Argument(help="The name of any installed game.")]
RulesJson = Annotated[
    str, typer.Option(metavar="JSON", help="The game's options, as '{\"option\": value}'.")
]


def rules_from(text: str, game: str, seats: int) -> "Rules":
    """Return the game's rules, from the text of `--rules`."""
    from playhall_engine.installed import find_game
    from playhall_protocol.errors import PlayhallError, quoted

    definition = find_game(game)
    sample = {option.key: option.default for option in definition.offer.options[:1]}
    example = f"for example --rules '{json.dumps(sample)}'"
    try:
        options = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise PlayhallError(f"--rules is not JSON ({error}); {example}") from None
    if not isinstance(options, dict):
        raise PlayhallError(f"--rules should be an object, not {quoted(text)}; {example}")
    rules: Rules = definition.parse_rules(seats, options)
    return rules
