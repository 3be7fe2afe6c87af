"""How often `sleuth`'s shot finds each kind of Merlin.

    python benchmarks/sleuth_shot.py sleuth crowd logic sleuth/crowd --seats 5 --games 1000 --talk
    python benchmarks/sleuth_shot.py --records PEOPLE.jsonl.gz

A kind plays the good side, and MERLIN/OTHERS gives Merlin a kind of his own. Evil is `sleuth`.
People are scored in the games that `playhall train sleuth` leaves out. "Uncorrected" is the
likeliest Merlin by the posterior from the moves alone. Margins are 95% intervals.
"""

import argparse
from collections.abc import Sequence
from pathlib import Path

from sleuth_company import Seating, Table, report, shot_in

from playhall.commands.train.people import CROWD_SHARE
from playhall_bots.catalogue import load_bot
from playhall_bots.games.avalon.people.examples import RecordedGame, read_games
from playhall_bots.games.avalon.people.model import shipped_model
from playhall_bots.games.avalon.sleuth.player import SleuthBot
from playhall_bots.games.avalon.sleuth.shot import corrected
from playhall_bots.games.avalon.sleuth.shot_training import shooters_inputs
from playhall_games.avalon.models import EVIL_ROLES, AvalonRules


def hits(games: Sequence[RecordedGame]) -> list[tuple[bool, bool]]:
    """Return whether Merlin is the likeliest seat, with the `finder` network and without it."""
    model, found = shipped_model(), []
    for game in games:
        features, chances = shooters_inputs(game, model)
        merlin, better = game.roles.index("merlin"), corrected(model, features, chances)
        found.append((int(better.argmax()) == merlin, int(chances.argmax()) == merlin))
    return found


def seating(kinds: str) -> Seating:
    merlin, _, others = kinds.partition("/")
    as_merlin, as_other = (load_bot(kind).bot_class for kind in (merlin, others or merlin))
    return lambda _, roles: [
        SleuthBot() if role in EVIL_ROLES else as_merlin() if role == "merlin" else as_other()
        for role in roles
    ]


def bots(table: Table, kinds: str, talk: bool) -> None:
    seated = seating(kinds)
    shots = shot_in(table.play(number, seated, talk=talk).game for number in range(table.games))
    report(f"{kinds}: found", (hit == "merlin" for _, hit in shots))
    report(f"{kinds}: uncorrected", (hit for _, hit in hits([game for game, _ in shots])))


def people(records: Path) -> None:
    shots = shot_in(list(read_games(records))[::CROWD_SHARE])
    for seats in (5, 6, 7, 8):
        at_size = [(game, hit) for game, hit in shots if len(game.roles) == seats]
        found = hits(sorted((game for game, _ in at_size), key=lambda game: sorted(game.roles)))
        report(f"{seats} people: found", (hit for hit, _ in found))
        report(f"{seats} people: uncorrected", (hit for _, hit in found))
        report(f"{seats} people: the gain", (hit - before for hit, before in found))
        report(f"{seats} people: their own shot", (hit == "merlin" for _, hit in at_size))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kinds", nargs="*")
    parser.add_argument("--records", type=Path)
    parser.add_argument("--seats", type=int, choices=range(5, 11), default=5)
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=7001)
    parser.add_argument("--talk", action="store_true", help="let the bots talk, with the Lady")
    options = parser.parse_args()
    rules = AvalonRules(roles=["merlin", "assassin"], lady=options.talk)
    for kinds in options.kinds:
        bots(Table(options.seats, rules, options.games, options.seed), kinds, options.talk)
    if options.records:
        people(options.records)
