"""Learning a phrase table: each change that the aligner finds, alone and with a little of its context."""

from array import array
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import product
from math import log10
from typing import NamedTuple

import numpy as np

from edits.align import Change, changed_runs, paired_tokens
from edits.files import Pair
from smt.ngrams import BEGIN_ID, END_ID, Array, Corpus, cutoff, group, shareable
from smt.phrase_table import CONTEXTS, PhrasePair, Scores, format_row
from smt.settings import Progress
from smt.units import Units, editable

LONGEST_UNCHANGED = 5  # units in a phrase that is stored only to say how often it was left alone
NULL = ""


class Limits(NamedTuple):
    """In units: the longest phrase, the widest context, and the longest untouched gap inside one change."""

    phrase: int
    context: int
    gap: int


class Found(NamedTuple):
    """Phrase pairs as columns. `start` and `length` locate an example of the source phrase."""

    start: Array
    length: Array
    left: Array
    right: Array
    change: Array
    seen: Array
    worth: Array

    def best(self, most: int) -> "Found":
        kept = self.worth > cutoff(self.worth, most)
        return Found(*(column[kept] for column in self))


class Extractor:
    """Takes pairs one by one, then gives the table's rows."""

    def __init__(self, units: Units) -> None:
        self.units = units
        self.limits = Limits(10, 3, 3) if units.by_character else Limits(7, 2, 1)
        self.sources, self.targets = Corpus(), Corpus()
        self.changes: dict[str, int] = {}  # "written⇥corrected" to its number
        self._corrected = array("i")  # for each change, an example of its corrected side: start and length
        self._seen = array("i")  # for each time a change was made: its number, start and length

    def add(self, pair: Pair) -> list[str]:
        """Returns the corrected side's units."""
        source, target = self.units.source(pair.source), self.units.target(pair.target)
        source_start = self.sources.add(source, pair.weight, pair.writer)
        target_start = self.targets.add(target, pair.weight)
        if source == target:
            return target
        for change in self._with_neighbours(self._align(source, target, pair.target)):
            written, corrected = source[change.start : change.end], target[change.target_start : change.target_end]
            key = f"{' '.join(written)}\t{' '.join(corrected)}"
            if max(len(written), len(corrected)) <= self.limits.phrase and editable(key):
                if key not in self.changes:
                    self.changes[key] = len(self.changes)
                    self._corrected.extend((target_start + change.target_start, len(corrected)))
                self._seen.extend((self.changes[key], source_start + change.start, len(written)))
        return target

    def rows(self, most_phrases: int, progress: Progress) -> Iterator[str]:
        found, reach = self._count(most_phrases, progress)
        words, tokens, weights = self.sources.vocabulary(), self.sources.tokens(), self.sources.weights()
        sides = dict.fromkeys(found.change.tolist(), ("", ""))
        for key, number in self.changes.items():
            if number in sides:
                written, _, corrected = key.partition("\t")
                sides[number] = (written, corrected)
        scores = self._scores(found, sides)

        def row(start: int, length: int, total: float, members: Iterable[int]) -> str:
            source = " ".join([words[token] for token in tokens[start : start + length].tolist()])
            pairs = [PhrasePair(lefts[i], rights[i], sides[changes[i]][1], counts[i]) for i in members]
            bare = {sides[changes[i]][1]: scores[changes[i]] for i in members if not lefts[i] and not rights[i]}
            return format_row(source, total, pairs, bare)

        lefts, rights, changes, counts = (c.tolist() for c in (found.left, found.right, found.change, found.seen))
        yield row(0, 0, float(weights.sum(dtype=float)), np.flatnonzero(found.length == 0).tolist())
        for level in self.sources.levels(int(reach.max())):
            members = defaultdict(list)
            here = np.flatnonzero(found.length == level.length)
            for phrase, index in zip(level.ids[found.start[here]].tolist(), here.tolist(), strict=True):
                members[phrase].append(index)
            totals = level.totals(weights)
            for phrase in np.unique(level.ids[reach >= level.length]).tolist():
                yield row(int(level.examples[phrase]), level.length, totals[phrase], members.get(phrase, ()))

    def _align(self, source: list[str], target: list[str], corrected: str) -> list[Change]:
        if self.units.mixed:
            runs = changed_runs(source, self.units.source(corrected))
            return _to_whole_words(runs, self.units.word_boundaries(corrected))
        if self.units.by_character or not self.units.language.spaced:
            return changed_runs(source, target)
        changes = []
        start = target_start = 0
        for i, k in [*paired_tokens(source, target, self.units.language), (len(source), len(target))]:
            if (start, target_start) != (i, k):
                changes.append(Change(start, i, target_start, k))
            if source[i : i + 1] != target[k : k + 1]:
                changes.append(Change(i, i + 1, k, k + 1))
            start, target_start = i + 1, k + 1
        return changes

    def _with_neighbours(self, changes: list[Change]) -> Iterator[Change]:
        """Each change, and each run of close ones as one: 青いでした → 青かったです is learned whole."""
        for index, first in enumerate(changes):
            end = first.start
            for last in changes[index : index + 3]:
                if last.start - end > self.limits.gap:
                    break
                end = last.end
                yield Change(first.start, end, first.target_start, last.target_end)

    def _count(self, most: int, progress: Progress) -> tuple[Found, Array]:
        """The phrase pairs worth keeping, and at each position the length of the longest phrase to store."""
        tokens, weights, writers = self.sources.tokens(), self.sources.weights(), self.sources.writers()
        change, start, length = np.asarray(self._seen).reshape(-1, 3).T
        sizes = np.asarray(self._corrected)[1::2]
        begins, ends = np.flatnonzero(tokens == BEGIN_ID), np.flatnonzero(tokens == END_ID)
        sentence = np.searchsorted(begins, start) - 1
        room_left, room_right = start - begins[sentence], ends[sentence] + 1 - start - length

        def count(size: int, ids: Array, left: int, right: int) -> Found:
            at = np.flatnonzero((length + left + right == size) & (room_left >= left) & (room_right >= right))
            groups, examples = group(ids[start[at] - left].astype(np.int64) << 32 | change[at])
            counts = np.bincount(groups, weights[start[at]])
            allowed = shareable(groups, writers[start[at]], len(examples))
            at, counts = at[examples[allowed]], counts[allowed]
            worth = counts / (1 + size + length[at] + sizes[change[at]])  # short phrases come again more often
            shape = (np.full(len(at), value, dtype=np.int8) for value in (size, left, right))
            return Found(start[at] - left, next(shape), next(shape), next(shape), change[at], counts, worth)

        reach = np.zeros(len(tokens), dtype=np.int8)
        found = count(0, np.zeros_like(tokens), 0, 0)
        contexts = [(0, 0), *(context for context in CONTEXTS if max(context) <= self.limits.context)]
        for level in self.sources.levels(self.limits.phrase):
            progress("Counting phrases", level.length, self.limits.phrase)
            parts = [found, *(count(level.length, level.ids, *context) for context in contexts)]
            found = Found(*map(np.concatenate, zip(*parts, strict=True))).best(most)
            if level.length <= LONGEST_UNCHANGED:
                totals = level.totals(weights) * shareable(level.ids, writers, len(level.examples))
                reach[level.examples[totals > max(1, cutoff(totals, most // 8))]] = level.length
        np.maximum.at(reach, found.start, found.length)
        return found, reach

    def _scores(self, found: Found, sides: dict[int, tuple[str, str]]) -> dict[int, Scores]:
        """The backward probability and both lexical weights of each change."""
        bare = (found.left == 0) & (found.right == 0)
        counts = dict(zip(found.change[bare].tolist(), found.seen[bare].tolist(), strict=True))
        start, length = np.asarray(self._corrected).reshape(-1, 2).T
        weights = self.targets.weights()
        totals = np.full(len(start), weights.sum(dtype=float))
        for level in self.targets.levels(int(length.max(initial=1))):
            here = length == level.length
            totals[here] = level.totals(weights)[level.ids[start[here]]]

        units = {change: [side.split() or [NULL] for side in sides[change]] for change in counts}
        links: defaultdict[tuple[str, str], float] = defaultdict(float)
        for change, (written, corrected) in units.items():
            for link in product(written, corrected):
                links[link] += counts[change] / (len(written) * len(corrected))
        reverse = {(corrected, written): count for (written, corrected), count in links.items()}
        source_totals, target_totals = _unit_totals(self.sources), _unit_totals(self.targets)
        return {
            change: Scores(
                log10(counts[change] / (totals[change] + 1)),
                _lexical_weight(written, corrected, links, source_totals),
                _lexical_weight(corrected, written, reverse, target_totals),
            )
            for change, (written, corrected) in units.items()
        }


def _unit_totals(corpus: Corpus) -> dict[str, float]:
    totals = np.bincount(corpus.tokens(), corpus.weights())
    return {NULL: totals.sum(), **dict(zip(corpus.vocabulary(), totals.tolist(), strict=True))}


def _lexical_weight(
    given: list[str], made: list[str], links: dict[tuple[str, str], float], totals: dict[str, float]
) -> float:
    """How well the units explain each other one by one (Koehn, Och and Marcu 2003). Kept units cost nothing."""
    return sum(
        log10(sum(links[other, unit] / (totals[other] + 1) for other in given) / len(given))
        for unit in made
        if unit not in given
    )


def _to_whole_words(runs: list[Change], boundaries: list[int]) -> list[Change]:
    """Widens changes of characters to the corrected side's words, which then number that side."""
    changes: list[Change] = []
    for run in runs:
        first, last = bisect_right(boundaries, run.target_start) - 1, bisect_left(boundaries, run.target_end)
        start, end = run.start - (run.target_start - boundaries[first]), run.end + (boundaries[last] - run.target_end)
        if changes and first < changes[-1].target_end:
            start, _, first, _ = changes.pop()
        changes.append(Change(start, end, first, last))
    return changes
