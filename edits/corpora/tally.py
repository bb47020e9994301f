"""Counts over a corpus, by language: Mizumoto et al.'s Tables 1 and 2, and what each cleaning rule did."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Self

from rapidfuzz.distance import LCSseq

from edits.corpora.cleaning import Cleaned
from edits.corpora.entry import Entry

MOST_CHANGED = 8  # the last row and column of Table 2 hold this many characters or more
EXAMPLES = 3
LONGEST_EXAMPLE = 300  # characters


class Example(NamedTuple):
    written: str
    corrected: str
    source: str
    target: str

    @classmethod
    def of(cls, entry: Entry, pair: Cleaned) -> "Example":
        corrected = "" if pair.correction is None else entry.corrections[pair.sentence][pair.correction]
        texts = (entry.sentences[pair.sentence], corrected, pair.source, pair.target)
        return cls(*(text[:LONGEST_EXAMPLE].replace("\0", "") for text in texts))


@dataclass
class Counts:
    entries: int = 0
    sentences: int = 0
    corrections: int = 0
    changed: int = 0  # pairs that were kept, with different sides
    unchanged: int = 0
    rules: Counter[str] = field(default_factory=Counter)
    cells: list[int] = field(default_factory=lambda: [0] * (MOST_CHANGED + 1) ** 2)  # by deletions, then insertions
    examples: dict[str, list[Example]] = field(default_factory=dict)

    @property
    def pairs(self) -> int:
        return self.changed + self.unchanged

    @property
    def table(self) -> list[list[int]]:
        side = MOST_CHANGED + 1
        return [self.cells[start : start + side] for start in range(0, side**2, side)]

    def add_pair(self, source: str, target: str) -> None:
        if source == target:
            self.unchanged += 1
            self.cells[0] += 1
        else:
            self.changed += 1
            common = LCSseq.similarity(source, target)
            deleted, inserted = min(len(source) - common, MOST_CHANGED), min(len(target) - common, MOST_CHANGED)
            self.cells[deleted * (MOST_CHANGED + 1) + inserted] += 1

    def merge(self, stored: dict[str, Any]) -> None:
        for name in ("entries", "sentences", "corrections", "changed", "unchanged"):
            setattr(self, name, getattr(self, name) + stored[name])
        self.rules.update(stored["rules"])
        self.cells = [mine + theirs for mine, theirs in zip(self.cells, stored["cells"], strict=True)]
        for rule, examples in stored["examples"].items():
            self.examples[rule] = [*self.examples.get(rule, []), *map(Example._make, examples)][:EXAMPLES]


class Tally:
    def __init__(self) -> None:
        self.languages: defaultdict[str, Counts] = defaultdict(Counts)

    @classmethod
    def from_json(cls, *stored: dict[str, Any]) -> Self:
        """The sum of several."""
        tally = cls()
        for each in stored:
            for code, counts in each.items():
                tally.languages[code].merge(counts)
        return tally

    def as_json(self) -> dict[str, Any]:
        return {code: vars(counts) for code, counts in self.languages.items()}

    def largest_first(self) -> list[tuple[str, Counts]]:
        return sorted(self.languages.items(), key=lambda item: (-item[1].sentences, item[0]))

    def add(self, entry: Entry, pairs: list[Cleaned]) -> None:
        last_sentence = -1
        for pair in pairs:
            counts = self.languages[pair.language]
            counts.sentences += pair.sentence != last_sentence
            counts.corrections += pair.correction is not None
            last_sentence = pair.sentence
            if pair.kept:
                counts.add_pair(pair.source, pair.target)
            for rule in pair.rules:
                counts.rules[rule] += 1
                if counts.rules[rule] <= EXAMPLES:
                    counts.examples.setdefault(rule, []).append(Example.of(entry, pair))
        for code in {pair.language for pair in pairs}:
            self.languages[code].entries += 1
