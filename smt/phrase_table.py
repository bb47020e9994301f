"""The phrase table: how often each source phrase was seen, and what it was changed to.

A row is the phrase, its count and a cell for each phrase pair, with tabs between. A cell reads
`LEFT RIGHT COUNT REPLACEMENT`: all but the phrase's first LEFT and last RIGHT units became REPLACEMENT. A pair with no
context has its three `Scores` before the replacement. What the cells leave of the count is the phrase left alone.
"""

import gzip
from collections.abc import Iterable, Mapping, Sequence
from math import log10
from pathlib import Path
from typing import NamedTuple

from edits.errors import InputError

# Units of context to the left and right of a change. Along each chain, an estimate backs off to the one before.
LEFTWARD, RIGHTWARD, AROUND = [(1, 0), (2, 0), (3, 0)], [(0, 1), (0, 2), (0, 3)], [(1, 1), (2, 2)]
CONTEXTS = [*LEFTWARD, *RIGHTWARD, *AROUND]
PRIOR = 6.0  # how many sightings the estimate from a narrower context is worth
DISCOUNT = 0.3  # of a change's first sighting, which is often chance
RAREST = 1e-5
CHANCE_ODDS = 1.5  # what one pair of a model's own can give
FEATURES = ("forward", "left", "right", "in_context", "backward", "lexical", "lexical_backward", "count", "context")


class PhrasePair(NamedTuple):
    left: int
    right: int
    replacement: str
    seen: float


class Scores(NamedTuple):
    backward: float
    lexical: float
    lexical_backward: float


UNSEEN = Scores(-4.0, -4.0, -4.0)


def format_row(source: str, total: float, pairs: Iterable[PhrasePair], scores: Mapping[str, Scores]) -> str:
    cells = [source, f"{total:.6g}"]
    for left, right, replacement, seen in pairs:
        numbers = "" if left or right else "{:.2f} {:.2f} {:.2f} ".format(*scores[replacement])
        cells.append(f"{left} {right} {seen:.5g} {numbers}{replacement}")
    return "\t".join(cells) + "\n"


def read_rows(path: Path) -> dict[str, str]:
    """Unparsed, since a run looks at few of them."""
    lines = gzip.decompress(path.read_bytes()).decode().split("\n")[:-1]
    return dict(line.split("\t", 1) for line in lines)


class Phrase:
    """What the tables know of one source phrase."""

    __slots__ = ("counts", "likeliest", "scores", "total")

    def __init__(self, rows: Iterable[str]) -> None:
        self.total = 0.0
        self.counts: dict[tuple[int, int, str], float] = {}
        self.scores: dict[str, Scores] = {}
        for row in rows:
            total, *cells = row.split("\t")
            self.total += float(total)
            for cell in cells:
                left, right, seen, replacement = cell.split(" ", 3)
                if left == right == "0":
                    backward, lexical, lexical_backward, replacement = replacement.split(" ", 3)
                    scores = Scores(float(backward), float(lexical), float(lexical_backward))
                    self.scores.setdefault(replacement, scores)
                key = (int(left), int(right), replacement)
                self.counts[key] = self.counts.get(key, 0.0) + float(seen) - DISCOUNT * min(float(seen), 1.0)
        self.likeliest = [(log10(count / (self.total + PRIOR)), *key) for key, count in self.counts.items()]
        self.likeliest.sort(reverse=True)


Matches = list[list[Phrase]]  # by start and then by length, from zero


class PhraseTable:
    """One or more tables with their counts added up."""

    def __init__(self, tables: Sequence[dict[str, str]]) -> None:
        self._tables = tables
        self._phrases: dict[str, Phrase] = {}
        self._empty = self._parse("") or Phrase([])

    def match(self, units: Sequence[str]) -> Matches:
        """The known phrases in a sentence. The table holds every prefix of its phrases, so a miss ends a search."""
        matches = []
        parsed = self._phrases.get
        for start, source in enumerate(units):
            phrases = [self._empty]
            end = start + 1
            while phrase := parsed(source) or self._parse(source):
                phrases.append(phrase)
                if end == len(units):
                    break
                source = f"{source} {units[end]}"
                end += 1
            matches.append(phrases)
        return matches

    def _parse(self, source: str) -> Phrase | None:
        for table in self._tables:
            if source in table:
                try:
                    phrase = self._phrases[source] = Phrase(rows[source] for rows in self._tables if source in rows)
                except (ValueError, ZeroDivisionError) as error:
                    raise InputError(f"The model is damaged: its phrase table has a bad row for “{source}”.") from error
                return phrase
        return None


def evidence(matches: Matches, start: int, end: int, replacement: str) -> list[float]:
    """The FEATURES of one change, from every phrase around it: also those in which it was never made."""
    length = end - start
    count, forward, scores = 0.0, RAREST, UNSEEN
    if length < len(matches[start]):
        phrase = matches[start][length]
        count = phrase.counts.get((0, 0, replacement), 0.0)
        forward = count / (phrase.total + PRIOR) + RAREST
        scores = phrase.scores.get(replacement, UNSEEN)
    widest = 0
    estimates: list[float] = []
    for chain in (LEFTWARD, RIGHTWARD, AROUND):
        estimate = (estimates[0] * estimates[1]) ** 0.5 if chain is AROUND else forward
        for left, right in chain:
            if left > start or left + length + right >= len(matches[start - left]):
                break
            phrase = matches[start - left][left + length + right]
            seen = phrase.counts.get((left, right, replacement), 0.0)
            estimate = (seen + PRIOR * estimate) / (phrase.total + PRIOR)
            if seen and left + right > widest:
                widest = left + right
        estimates.append(estimate)
    leftward, rightward, around = estimates
    return [
        log10(forward),
        log10(leftward + RAREST),
        log10(rightward + RAREST),
        log10(around + RAREST),
        *scores,
        log10(1 + count),
        widest,
    ]


def agreement(matches: Matches, start: int, end: int, replacement: str) -> float:
    """How nearly always the change was made, in the context that says so best. Zero unless it was made repeatedly."""
    odds = [CHANCE_ODDS]
    for left, right in [(0, 0), *CONTEXTS]:
        if left <= start and (length := left + end - start + right) < len(matches[start - left]):
            phrase = matches[start - left][length]
            made = phrase.counts.get((left, right, replacement), 0.0)
            odds.append((made + PRIOR) / (abs(phrase.total - made) + PRIOR))
    return log10(max(odds) / CHANCE_ODDS)
