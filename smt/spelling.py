"""Options that no phrase table can hold: respellings of words that nobody has misspelt in that way before."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache

from rapidfuzz import process
from rapidfuzz.distance import OSA

SMALLEST_VOCABULARY = 20_000  # with fewer words, being unknown is no sign of being misspelt
LENGTHS = range(3, 25)
LONG_WORD = 6  # letters, from which a word may be two slips away
MOST_RESPELLINGS = 4


class Speller:
    """Draws on a language model's words and their scores."""

    def __init__(self, vocabulary: Mapping[str, float]) -> None:
        self._known = vocabulary
        self._enabled = len(vocabulary) >= SMALLEST_VOCABULARY
        self._by_shape: defaultdict[tuple[str, int], list[str]] = defaultdict(list)
        for word in sorted(vocabulary, key=vocabulary.__getitem__, reverse=True):
            if word.replace("'", "").isalpha():
                self._by_shape[word[0].lower(), len(word)].append(word)
        self._respellings = lru_cache(maxsize=2**14)(self._search)

    def options(self, words: Sequence[str]) -> Iterator[tuple[int, str]]:
        """Positions and replacements. A capital inside the sentence marks a name, which is left alone."""
        if not self._enabled:
            return
        for position, word in enumerate(words):
            if not position and word.islower() and word.capitalize() in self._known:
                yield position, word.capitalize()
            if word in self._known or not word.isalpha() or len(word) not in LENGTHS:
                continue
            if word.islower():
                yield from ((position, respelling) for respelling in self._respellings(word))
            elif not position and word.istitle() and word.lower() not in self._known:
                yield from ((position, near[0].upper() + near[1:]) for near in self._respellings(word.lower(), 1))

    def _search(self, word: str, slips: int = 2) -> list[str]:
        slips = slips if len(word) >= LONG_WORD else 1
        lengths = range(len(word) - slips, len(word) + slips + 1)
        near = [
            (distance, -self._known[other], other)
            for length in lengths
            for other, distance, _ in process.extract(
                word, self._by_shape.get((word[0], length), ()), scorer=OSA.distance, score_cutoff=slips, limit=3
            )
            if other.islower() or other.lower() == word
        ]
        return [other for _, _, other in sorted(near)[:MOST_RESPELLINGS]]
