"""Correcting a file line by line. A line may hold several sentences, and a blank line ends a text."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from edits.edit import Edit, apply_edits
from edits.sentences import sentence_spans
from smt.corrector import Corrector
from smt.suggestion import Suggestion

LINES_AT_ONCE = 64  # results start to appear early, and memory stays flat


def line_suggestions(corrector: Corrector, lines: Sequence[str]) -> Iterator[list[Suggestion]]:
    """For each line, with offsets in that line."""
    for _, run in groupby(lines, key=lambda line: not line.strip()):
        text = list(run)
        for first in range(0, len(text), LINES_AT_ONCE):
            part = [(line, sentence_spans(line, corrector.language)) for line in text[first : first + LINES_AT_ONCE]]
            found = iter(corrector.correct([line[start:end] for line, spans in part for start, end in spans]))
            for _, spans in part:
                yield [suggestion.shifted(start) for start, _ in spans for suggestion in next(found)]


def corrected_lines(corrector: Corrector, lines: Sequence[str]) -> Iterator[str]:
    """Each line with its confident suggestions applied."""
    if corrector.verifier is None:  # the decoder's text is the answer, with no need to cut it into typed edits
        translate = corrector.translator.translate
        for line in lines:
            spans = sentence_spans(line, corrector.language)
            yield apply_edits(line, [Edit(start, end, translate(line[start:end])) for start, end in spans])
    else:
        yield from map(applied, lines, line_suggestions(corrector, lines))


def applied(line: str, suggestions: Sequence[Suggestion]) -> str:
    return apply_edits(line, [suggestion.edit for suggestion in suggestions if not suggestion.doubtful])
