"""M2, the format of the CoNLL shared tasks and ERRANT: a tokenised sentence, then each annotator's edits."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from edits.edit import Edit, apply_edits
from edits.errors import InputError
from edits.files import file_name, read_lines
from edits.languages import Language

ANNOTATION = re.compile(r"A (-?\d{1,9}) (-?\d{1,9})\|\|\|(.*?)\|\|\|(.*)\|\|\|[^|]*\|\|\|[^|]*\|\|\|\s*(\d{1,9})\s*")
NOTHING = "-NONE-"
NOT_CORRECTIONS = {"noop", "UNK", "Um"}  # no error, or one that the annotator marked but could not correct

TypedEdit = tuple[Edit, str]


class Annotation(NamedTuple):
    """Replaces `tokens[start:end]`."""

    start: int
    end: int
    replacement: list[str]
    error_type: str


def format_m2(source: str, annotators: Sequence[Iterable[TypedEdit]], language: Language) -> str:
    """One sentence's block, with the blank line that ends it. Each annotator gives (edit, error type) pairs."""
    lines = ["S " + " ".join(language.tokens(source))]
    for annotator, edits in enumerate(annotators):
        annotations = _in_tokens(source, sorted(edits), language) or [Annotation(-1, -1, [NOTHING], "noop")]
        for start, end, tokens, error_type in annotations:
            replacement = re.sub(r"\|$", "| ", " ".join(tokens))  # or it would run into the separator
            lines.append(f"A {start} {end}|||{error_type}|||{replacement}|||REQUIRED|||{NOTHING}|||{annotator}")
    return "\n".join(lines) + "\n\n"


def _in_tokens(source: str, edits: list[TypedEdit], language: Language) -> list[Annotation]:
    """Edits widened to the places that are token boundaries both before and after correction."""
    target = apply_edits(source, [edit for edit, _ in edits])
    before, after = _Tokens(source, language), _Tokens(target, language)
    annotations: list[Annotation] = []
    shift = last_first = 0
    for edit, error_type in edits:
        start, end = edit.start, edit.end
        while before.splits(start) or after.splits(start + shift):
            start -= 1
        first = after.index(start + shift)
        shift += len(edit.replacement) - (edit.end - edit.start)
        while before.splits(end) or after.splits(end + shift):
            end += 1
        start = before.index(start)
        if annotations and start < annotations[-1].end:  # two edits in one token
            start, _, _, error_type = annotations.pop()
            first = last_first
        last_first = first
        annotations.append(
            Annotation(start, before.index(end), after.words[first : after.index(end + shift)], error_type)
        )
    return [found for found in annotations if before.words[found.start : found.end] != found.replacement]


class _Tokens:
    def __init__(self, text: str, language: Language) -> None:
        spans = language.spans(text)
        self.words = [text[start:end] for start, end in spans]
        self.starts = [start for start, _ in spans]
        self.ends = [end for _, end in spans]

    def index(self, position: int) -> int:
        return bisect_left(self.starts, position)

    def splits(self, position: int) -> bool:
        return self.index(position) > bisect_right(self.ends, position)


def m2_blocks(lines: Iterable[str]) -> Iterator[list[tuple[int, str]]]:
    """The numbered lines of each sentence."""
    for blank, block in groupby(enumerate(lines, start=1), key=lambda line: not line[1].strip()):
        if not blank:
            yield list(block)


def parse_block(block: Sequence[tuple[int, str]], language: Language) -> list[str]:
    """The sentence, then each annotator's correction of it. An error's message starts with its line number."""
    (number, first), *rest = block
    if first.split()[0] != "S":
        raise InputError(f"line {number}: an M2 sentence must start with “S ”.")
    tokens = first.split()[1:]
    annotators: dict[int, list[tuple[int, int, int, list[str]]]] = {}
    for number, line in rest:
        if not (match := ANNOTATION.fullmatch(line)):
            raise InputError(f"line {number}: not an M2 edit such as “A 1 2|||Nn|||cats|||REQUIRED|||-NONE-|||0”.")
        edits = annotators.setdefault(int(match[5]), [])
        if match[3] not in NOT_CORRECTIONS:
            first_choice = match[4].split("||")[0].split()
            edits.append((int(match[1]), int(match[2]), number, [] if first_choice == [NOTHING] else first_choice))
    versions = [_corrected(tokens, annotators[annotator]) for annotator in sorted(annotators)] or [tokens]
    return [(" " if language.spaced else "").join(version) for version in [tokens, *versions]]


def _corrected(tokens: list[str], edits: list[tuple[int, int, int, list[str]]]) -> list[str]:
    corrected: list[str] = []
    position = 0
    for start, end, number, replacement in sorted(edits):
        if not position <= start <= end <= len(tokens):
            raise InputError(f"line {number}: the edit overlaps another or lies outside its sentence.")
        corrected += tokens[position:start] + replacement
        position = end
    return corrected + tokens[position:]


def is_m2(path: Path | None) -> bool:
    return path is not None and path.name.lower().endswith((".m2", ".m2.gz"))


def read_m2(path: Path | None, language: Language) -> list[list[str]]:
    """Rows like those of a pair file: a sentence, then its corrections."""
    lines = read_lines(path)
    try:
        return [parse_block(block, language) for block in m2_blocks(lines)]
    except InputError as error:
        raise InputError(f"{file_name(path)}, {error}") from error
