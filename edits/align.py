"""The one aligner, for training, importing, teachers' rewrites and evaluation."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from rapidfuzz.distance import LCSseq, Postfix, Prefix

from edits.edit import Edit
from edits.languages import Language

MARGIN = 2  # tokens; a change can join its neighbours into one, as an apostrophe does
LONGEST_MOVE = 24  # characters that a moved phrase may jump and still be one edit
LONGEST_SPLIT_RUN = 6  # tokens; a longer changed run is a rewrite, where resemblances are chance


class Change(NamedTuple):
    """`source[start:end]` became `target[target_start:target_end]`."""

    start: int
    end: int
    target_start: int
    target_end: int


def changed_runs(source: Sequence[str], target: Sequence[str]) -> list[Change]:
    """The stretches of tokens outside a longest common subsequence."""
    runs = []
    i = k = 0
    for block in LCSseq.editops(source, target).as_matching_blocks():
        if (i, k) != (block.a, block.b):
            runs.append(Change(i, block.a, k, block.b))
        i, k = block.a + block.size, block.b + block.size
    return runs


def align(source: str, target: str, language: Language) -> list[Edit]:
    """The edits that turn `source` into exactly `target`: whole tokens, each one a correction of its own."""
    if source == target:
        return []
    changes: list[Change] = []
    for change in _changes(source, target, language):
        if changes and _belong_together(changes[-1], change, source, target, language):
            first = changes.pop()
            joined = Change(first.start, change.end, first.target_start, change.target_end)
            change = _without_shared_space(joined, source, target)
        changes.append(change)
    return [Edit(c.start, c.end, target[c.target_start : c.target_end]) for c in changes]


def _changes(source: str, target: str, language: Language) -> Iterator[Change]:
    """In code points: each paired token that differs, and each differing stretch between paired tokens."""
    head, tail = _shared_ends(source, target, language)
    source_end, target_end = len(source) - tail, len(target) - tail
    source_spans, target_spans = language.spans(source, head, source_end), language.spans(target, head, target_end)
    pairs = paired_tokens([source[a:b] for a, b in source_spans], [target[a:b] for a, b in target_spans], language)
    anchors = [
        Change(head, head, head, head),
        *(Change(*source_spans[i], *target_spans[k]) for i, k in pairs),
        Change(source_end, source_end, target_end, target_end),
    ]
    for left, right in pairwise(anchors):
        for change in (Change(left.end, right.start, left.target_end, right.target_start), right):
            if source[change.start : change.end] != target[change.target_start : change.target_end]:
                yield _without_shared_space(change, source, target)


def _shared_ends(source: str, target: str, language: Language) -> tuple[int, int]:
    """How much of each end needs no look: whole tokens, well clear of the first and the last difference."""
    head = Prefix.similarity(source, target)
    tail = Postfix.similarity(source[head:], target[head:])
    starts = _token_starts(source, language)
    first = bisect_left(starts, head) - 1 - MARGIN
    last = bisect_left(starts, len(source) - tail) + MARGIN
    return starts[first] if first > 0 else 0, len(source) - starts[last] if last < len(starts) else 0


@lru_cache(maxsize=16)  # a corrector aligns one sentence with each of its many candidates
def _token_starts(text: str, language: Language) -> list[int]:
    return [start for start, _ in language.spans(text)]


def paired_tokens(source: list[str], target: list[str], language: Language) -> Iterator[tuple[int, int]]:
    """Equal tokens, and within a changed run those that resemble each other."""
    i = k = 0
    for run in [*changed_runs(source, target), Change(len(source), len(source), len(target), len(target))]:
        yield from zip(range(i, run.start), range(k, run.target_start), strict=True)
        written, corrected = source[run.start : run.end], target[run.target_start : run.target_end]
        only_respaced = "".join(written).lower() == "".join(corrected).lower() and len(written) != len(corrected)
        if max(len(written), len(corrected)) <= LONGEST_SPLIT_RUN and not only_respaced:
            free = run.target_start
            for i in range(run.start, run.end):
                alike = (k for k in range(free, run.target_end) if language.resembles(source[i], target[k]))
                if (match := next(alike, None)) is not None:
                    yield i, match
                    free = match + 1
        i, k = run.end, run.target_end


def _without_shared_space(change: Change, source: str, target: str) -> Change:
    written, corrected = source[change.start : change.end], target[change.target_start : change.target_end]
    head = _shared_leading_space(written, corrected)
    tail = _shared_leading_space(written[head:][::-1], corrected[head:][::-1])
    return Change(change.start + head, change.end - tail, change.target_start + head, change.target_end - tail)


def _shared_leading_space(first: str, second: str) -> int:
    shared = first[: Prefix.similarity(first, second)]
    return len(shared) - len(shared.lstrip())


def _belong_together(first: Change, second: Change, source: str, target: str, language: Language) -> bool:
    """Whether accepting one without the other would leave nonsense."""

    def sides(change: Change) -> tuple[str, str]:
        return source[change.start : change.end], target[change.target_start : change.target_end]

    (out_first, in_first), (out_second, in_second) = sides(first), sides(second)
    gap = second.start - first.end
    if gap == 0 and not language.spaced:
        return True
    side_by_side = gap <= 1 and not source[first.end : second.start].strip()
    if side_by_side and (out_first + in_first).strip() and language.governs(f"{out_first} {in_first}", *sides(second)):
        return True
    if gap <= LONGEST_MOVE:
        for removed, added in ((out_first, in_second), (out_second, in_first)):
            moved = removed.strip().lower()
            # A particle, article or comma that goes in one place and comes in another is two errors.
            if moved in added.lower() and len(moved) > (3 if language.spaced else 1):
                return True
    return language.joins(target, first.target_end, second.target_start)
