"""A bot that ships with the game. It knows only the clues in `words.py`."""

from impostor.models import Clue, Guess, ImpostorTurn, Move, Vote
from impostor.words import TOPICS, stem
from playhall import Bot


class Wordsmith(Bot):
    games = ("impostor",)
    about = "Gives vague clues, and votes for whoever hints at another word."
    level = "medium"
    default_opponent = True

    def choose(self, turn: ImpostorTurn) -> Move:
        hints = {word: line.split() for word, line in TOPICS[turn.table.topic].items()}

        def fitting(clue: str) -> set[str]:
            return {word for word in hints if stem(clue) in map(stem, hints[word])}

        heard = [(one.seat, fitting(one.word)) for one in turn.table.clues if one.seat != turn.seat]
        support = {word: sum(word in words for _, words in heard) for word in hints}
        secret = turn.private.secret or max(hints, key=lambda one: support[one] + turn.rng.random())
        if turn.table.phase == "guess":
            return Guess(word=secret)
        if turn.table.phase == "vote":
            # A clue that it has never heard of counts against nobody.
            misfits = [seat for seat, words in heard if words and secret not in words]
            votes = [move for move in turn.moves if isinstance(move, Vote)]
            return max(votes, key=lambda vote: misfits.count(vote.suspect) + turn.rng.random())

        def cover(hint: str) -> float:
            """How many other words the clue would leave in doubt, with some chance mixed in."""
            return (
                sum(support[word] >= support[secret] for word in fitting(hint)) + turn.rng.random()
            )

        clues = (Clue(word=hint) for hint in sorted(hints[secret], key=cover, reverse=True))
        return next((clue for clue in clues if not turn.why_illegal(clue)), turn.moves[0])
