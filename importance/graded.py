"""Edits with a grade for harm to understanding: 2 misleads the reader, 1 blurs the meaning, 0 is form only."""

from pathlib import Path
from typing import NamedTuple

from edits.errors import InputError
from edits.files import file_name, read_lines, read_rows
from edits.languages import Language
from edits.marked import unmark

SHIPPED = Path(__file__).parent / "graded"
GRADES = {"0", "1", "2"}


class Graded(NamedTuple):
    before: str
    after: str
    grade: int
    group: str = ""  # grades compare only within a group, such as an essay that one person graded


def read_graded(path: Path | None) -> list[Graded]:
    """Lines of before, after, grade and optionally a group."""
    graded = []
    for number, (before, after, *rest) in read_rows(path):
        grade, group, *_ = [*map(str.strip, rest), "", ""]
        if grade not in GRADES:
            raise InputError(f"{file_name(path)}, line {number}: the third column must be a grade: 0, 1 or 2.")
        graded.append(Graded(before, after, int(grade), group))
    if not graded:
        raise InputError(f"{file_name(path)} has no graded edits.")
    return graded


def shipped_graded(language: Language) -> list[Graded]:
    """The model-written, model-labelled edits that the shipped weights were fitted on, if the language has any."""
    path = SHIPPED / f"{language.code}.txt"
    rows = (line.split("\t") for line in read_lines(path)) if path.exists() else ()
    return [Graded(*unmark(marked), int(grade)) for grade, marked in rows]
