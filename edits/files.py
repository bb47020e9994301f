"""Users' text files, however they were saved."""

import gzip
import re
import sys
import zlib
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import charset_normalizer

from edits.errors import InputError
from edits.tsv import HEAD_LINES, Layout

ENCODINGS = ["utf_8", "utf_16", "cp932", "cp1252"]
MAX_FILE_BYTES = 2**30  # unpacked; the largest learner corpora are a third of this
LINE_END = re.compile(r"\r\n|\r|\n")  # str.splitlines would also break at characters that diaries contain


class Pair(NamedTuple):
    """A learner's sentence and its correction. Equal sides say that it was right."""

    source: str
    target: str
    weight: float = 1.0
    writer: str | None = None  # set for private text, which a model may learn only once several writers share it


def file_name(path: Path | None) -> str:
    return str(path) if path else "standard input"


def encoding_of(data: bytes, name: str) -> str:
    # Learners' text looks messy, so no reading is refused for that, and valid UTF-8 is never anything else.
    matches = charset_normalizer.from_bytes(data, cp_isolation=ENCODINGS, threshold=99, preemptive_behaviour=False)
    match = min(matches, key=lambda match: "utf_8" not in match.could_be_from_charset, default=None)
    if match is None or "\0" in str(match):
        raise InputError(f"{name} is not text in a known encoding: save it as UTF-8.")
    return match.encoding


def decode(data: bytes, name: str) -> str:
    return data.decode(encoding_of(data, name)).removeprefix("\ufeff")


def read_text(path: Path | None) -> str:
    """The text of a file, which may be gzipped, or of standard input."""
    opener = gzip.open if path and path.suffix == ".gz" else open
    try:
        with opener(path, "rb") if path else sys.stdin.buffer as stream:
            data = stream.read(MAX_FILE_BYTES + 1)
    except (OSError, EOFError, zlib.error) as error:
        raise InputError(f"Cannot read {file_name(path)}: {getattr(error, 'strerror', None) or error}.") from error
    if len(data) > MAX_FILE_BYTES:
        raise InputError(f"{file_name(path)} is over the limit of 1 GB: split it into several files.")
    return decode(data, file_name(path))


def read_lines(path: Path | None) -> list[str]:
    """Every line, blank ones too."""
    lines = LINE_END.split(read_text(path))
    return lines if lines[-1] else lines[:-1]


def read_table(path: Path | None) -> Iterator[list[str]]:
    """For every line, its two or more tab-separated cells; or none, if it is blank, a title or a header."""
    lines = read_lines(path)
    layout = Layout.of(list(islice(filter(str.strip, lines), HEAD_LINES)))
    filled = 0
    for number, line in enumerate(lines, start=1):
        filled += bool(line.strip())
        if not line.strip() or filled <= layout.preamble:
            yield []
        elif "\t" in line:
            yield layout.cells(line)
        else:
            raise InputError(f"{file_name(path)}, line {number}: no tab between the sentence and its correction.")


def read_rows(path: Path | None) -> Iterator[tuple[int, list[str]]]:
    """The lines that hold sentences, with their numbers."""
    return ((number, cells) for number, cells in enumerate(read_table(path), start=1) if any(cells))


def read_pairs(path: Path | None) -> list[Pair]:
    """A pair for each correction in each row."""
    return [
        Pair(source.strip(), target.strip())
        for _, (source, first, *others) in read_rows(path)
        for target in [first, *filter(str.strip, others)]
    ]
