"""How much a sentence is like the example lines of each topic, which are in `examples.txt`.

Likeness is the cosine over words and pairs of words, each weighted by how rare it is.
"""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from itertools import pairwise

from playhall_bots.social.sentences import SYNONYMS, Sentence, example_sentence

NEIGHBOUR_WEIGHTS = (0.55, 0.3, 0.15)  # of a topic's nearest examples
_KINDS = re.compile("|".join(f"(?P<{name}>{words})" for name, words in SYNONYMS.items()))


class TopicExamples:
    def __init__(self, text: str) -> None:
        examples = list(_labelled(text))
        self._topics = [topic for topic, _ in examples]
        self.words = sorted({word for _, one in examples for word in one.text.split()})
        self._counts = Counter(feature for _, one in examples for feature in _features(one))
        self._holders: dict[str, list[tuple[int, float]]] = defaultdict(list)
        for number, (_, sentence) in enumerate(examples):
            for feature, weight in self._vector(sentence).items():
                self._holders[feature].append((number, weight))

    def likeness(self, sentence: Sentence) -> dict[str, float]:
        """Return a score from 0 to 1 for each topic that shares a word with the sentence."""
        cosines: dict[int, float] = defaultdict(float)
        for feature, weight in self._vector(sentence).items():
            for number, theirs in self._holders.get(feature, ()):
                cosines[number] += weight * theirs
        by_topic = defaultdict(list)
        for number, cosine in cosines.items():
            by_topic[self._topics[number]].append(cosine)
        return {
            topic: sum(map(float.__mul__, NEIGHBOUR_WEIGHTS, sorted(found, reverse=True)))
            for topic, found in by_topic.items()
        }

    def _vector(self, sentence: Sentence) -> dict[str, float]:
        weights = {
            # What no example has counts as common, or one odd word would drown the rest.
            feature: math.log(len(self._topics) / (self._counts[feature] or 30))
            for feature in _features(sentence)
        }
        length = math.hypot(*weights.values())
        return {feature: weight / length for feature, weight in weights.items()}


@cache
def examples() -> TopicExamples:
    return TopicExamples(files(__package__).joinpath("examples.txt").read_text(encoding="utf-8"))


def _labelled(text: str) -> Iterator[tuple[str, Sentence]]:
    for section in text.split("\n[")[1:]:
        topic, lines = section.split("]\n")
        for typed in lines.strip().replace("\n", "|").split("|"):
            yield topic, example_sentence(typed.strip())


def _features(sentence: Sentence) -> list[str]:
    """Return its distinct features in a fixed order, so that every process scores alike."""
    words = sentence.gist.split()
    kinds = [_kind(word) for word in words]
    pairs = map(" ".join, pairwise(["^", *kinds, "$"]))
    stems = (word[:5] for word in words)
    return list(dict.fromkeys([*stems, *kinds, *pairs, "?" if sentence.asks else "."]))


def _kind(word: str) -> str:
    """Return the name of a word's synonyms, or else its stem."""
    found = _KINDS.fullmatch(word)
    return found.lastgroup if found and found.lastgroup else word[:5]
