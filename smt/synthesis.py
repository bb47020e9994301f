"""Synthetic learners' errors in correct text: those seen in real pairs, and those of the language's rules."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from math import log
from random import Random
from statistics import fmean

from edits.align import align
from edits.edit import Edit, apply_edits
from edits.files import Pair
from edits.grammar import MistakeRule
from edits.grammars import get_grammar
from edits.languages import Language

ERRORS_IN_A_SENTENCE = [0, 1, 1, 1, 1, 2, 2, 3]
USUAL_LENGTH = {True: 90, False: 35}  # characters; a sentence of twice this gets twice the errors
SEEN_SHARE = 45  # of the errors, against about 110 for a language's rules together
LONGEST_KEY = 6  # tokens
SENTENCE_LENGTHS = {True: range(20, 260), False: range(9, 90)}  # characters, by whether the language has spaces
POOL_FACTOR = 3
MOST_PAIRS_STUDIED = 100_000
VOCABULARY_SAMPLE = 40_000


class SeenMistakes:
    """What was written for each stretch of correct text, and how often it went wrong at all."""

    def __init__(self, pairs: Sequence[Pair], language: Language) -> None:
        self.language = language
        seen: Counter[tuple[str, str]] = Counter()
        for pair in pairs:
            spans = language.spans(pair.target)
            for undo in align(pair.target, pair.source, language):
                start, end = self._with_context(undo, spans)
                correct = pair.target[start:end]
                seen[correct, undo.shifted(-start).apply(correct)] += 1
        self.written: dict[str, list[str]] = defaultdict(list)
        for (correct, written), count in seen.items():
            if count > 1:  # one sighting may be a corrector's whim
                self.written[correct] += [written] * count
        counts = Counter(pair.target[a:b] for pair in pairs for a, b in self._stretches(pair.target))
        self.rate = {key: len(self.written[key]) / (count + 5) for key, count in counts.items()}

    def options(self, sentence: str, random: Random) -> Iterator[Edit]:
        stretches = [(a, b) for a, b in self._stretches(sentence) if sentence[a:b] in self.rate]
        if stretches:
            [(start, end)] = random.choices(stretches, [self.rate[sentence[a:b]] for a, b in stretches])
            yield Edit(start, end, random.choice(self.written[sentence[start:end]]))

    def _with_context(self, undo: Edit, spans: list[tuple[int, int]]) -> tuple[int, int]:
        """A whole word identifies a place well enough; a character or a gap needs its neighbours."""
        whole_words = any(a == undo.start for a, _ in spans) and any(b == undo.end > undo.start for _, b in spans)
        if self.language.spaced and whole_words:
            return undo.start, undo.end
        start = max((a for a, b in spans if b <= undo.start), default=undo.start)
        end = min((b for a, b in spans if a >= undo.end), default=undo.end)
        return start, end

    def _stretches(self, sentence: str) -> Iterator[tuple[int, int]]:
        spans = self.language.spans(sentence)
        for i, (start, _) in enumerate(spans):
            yield from ((start, end) for _, end in spans[i : i + LONGEST_KEY] if sentence[start:end] in self.written)


def likest(text: Sequence[str], pairs: Sequence[Pair], language: Language, count: int, seed: int) -> list[str]:
    """Sentences of `text` that learners might have written, judged by token pairs, in random order."""

    def bigrams(line: str) -> list[tuple[str, str]]:
        return list(pairwise(["", *language.tokens(line), ""]))

    random = Random(seed)
    usable = [line for line in text if len(line) in SENTENCE_LENGTHS[language.spaced]]
    pool = random.sample(usable, min(len(usable), POOL_FACTOR * count))
    theirs = random.choices(pairs, [pair.weight for pair in pairs], k=len(pool))
    wanted = Counter(bigram for pair in theirs for bigram in bigrams(pair.target))
    usual = Counter(bigram for line in pool for bigram in bigrams(line))
    pool.sort(key=lambda line: -fmean(log((wanted[bigram] + 3) / (usual[bigram] + 3)) for bigram in bigrams(line)))
    return random.sample(pool[:count], min(len(pool), count))


def synthesise(text: Sequence[str], pairs: Sequence[Pair], language: Language, seed: int) -> Iterator[Pair]:
    """A pair for each sentence of `text`. Some are left correct."""
    random = Random(seed)
    grammar = get_grammar(language)
    studied = random.sample(pairs, min(len(pairs), MOST_PAIRS_STUDIED))
    seen = SeenMistakes(studied, language)
    vocabulary = random.sample(text, min(len(text), VOCABULARY_SAMPLE))
    rules = [MistakeRule(SEEN_SHARE, seen.options), *grammar.mistake_rules(vocabulary)]
    shares = list(accumulate(rule.share for rule in rules))
    for line in filter(grammar.is_written_in, text):
        target = grammar.restyle(line, random)
        wanted = round(random.choice(ERRORS_IN_A_SENTENCE) * max(len(target) / USUAL_LENGTH[language.spaced], 1))
        mistakes: list[Edit] = []
        for rule in random.choices(rules, cum_weights=shares, k=4 * wanted):
            options = [edit for edit in rule.options(target, random) if _is_new(edit, mistakes, target)]
            mistakes += random.sample(options, min(len(options), 1))
            if len(mistakes) == wanted:
                break
        yield Pair(apply_edits(target, mistakes), target)


def _is_new(edit: Edit, others: list[Edit], sentence: str) -> bool:
    apart = all(edit.end < other.start or other.end < edit.start for other in others)
    return apart and edit.end <= len(sentence) and edit.replacement != edit.original(sentence)
