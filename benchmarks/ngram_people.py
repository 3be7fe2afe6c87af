"""How often `ngram` and `aaronson` predict recorded people who were left out of the prior.

python benchmarks/ngram_people.py DATA [--folds 5] [--seed 0]
"""

import argparse
import random
import sys
from pathlib import Path

from playhall_bots.arena.reports.intervals import estimate
from playhall_bots.games.duel.aaronson import FiveGrams
from playhall_bots.games.duel.ngram.bot import forecast_rounds
from playhall_bots.games.duel.ngram.fitting import fit_duel
from playhall_bots.games.duel.ngram.people import Person, find_files, read_people
from playhall_bots.ngram.mixer import MixerPrior
from playhall_games.duel.models import CHOICES
from playhall_protocol.errors import PlayhallError

Tagged = tuple[str, Person]  # with the name of its file


def ngram_hits(rounds: list[tuple[int, int]], prior: MixerPrior) -> int:
    forecasts = zip(forecast_rounds(rounds, prior), rounds, strict=True)
    return sum(int(chances.argmax()) == theirs for chances, (theirs, _) in forecasts)


def aaronson_hits(person: Person) -> int:
    model, hits = FiveGrams(person.game), 0
    for theirs, _ in person.rounds:
        hits += model.prediction() == theirs
        model.observe(theirs)
    return hits


def cross_validate(people: list[Tagged], choices: int, folds: int, seed: int) -> None:
    rng = random.Random(seed)
    rng.shuffle(people)
    tallies: dict[str, list[tuple[int, int]]] = {}  # each person's hits and rounds, by label
    for fold in range(folds):
        others = [person for at, (_, person) in enumerate(people) if at % folds != fold]
        prior = fit_duel(others, choices, seed)
        for file, person in people[fold::folds]:
            hits = {"ngram": ngram_hits(person.rounds, prior), "aaronson": aaronson_hits(person)}
            if not person.opposed:
                noisy = [(theirs, rng.randrange(choices)) for theirs, _ in person.rounds]
                hits["ngram, with a random opponent"] = ngram_hits(noisy, prior)
            for bot, count in hits.items():
                tallies.setdefault(f"{file}: {bot}", []).append((count, len(person.rounds)))
    for label, tally in sorted(tallies.items()):
        rate = estimate(*zip(*tally, strict=True))
        low, high = rate.ci95
        print(f"{label} {rate.win_rate:.2%} ({low:.1%} to {high:.1%}), {len(tally)} people")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", nargs="+", type=Path, help="files of people, or their folder")
    parser.add_argument("--folds", type=int, default=5, choices=range(2, 11))
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    people = [(file.name, one) for file in find_files(arguments.data) for one in read_people(file)]
    for game, choices in CHOICES.items():
        players = [(file, person) for file, person in people if person.game == game]
        if len(players) >= arguments.folds:
            cross_validate(players, len(choices), arguments.folds, arguments.seed)


if __name__ == "__main__":
    try:
        main()
    except PlayhallError as error:
        sys.exit(str(error))
