"""What the corrector's commands share: finding a model and reading references."""

from pathlib import Path
from typing import Any

from edits.errors import InputError
from edits.files import Pair, file_name, read_rows
from edits.languages import Language
from edits.m2 import is_m2, read_m2
from smt.corrector import Corrector
from smt.folder import read_manifest, starter_folder

LANGUAGE_HELP = "a language code, such as ja or en"
LONGEST_SIDE = 20_000  # characters; aligning takes time in proportion to the product of the two sides
FILES: dict[str, Any] = {"type": Path, "metavar": "FILE", "action": "extend", "nargs": "+", "default": []}


def model_folder(name: str, language: Language) -> Path:
    return starter_folder(language.code) if name == "starter" else Path(name)


def load_corrector(name: str, language: Language, smt_only: bool) -> Corrector:
    folder = model_folder(name, language)
    read_manifest(folder, language.code)
    return Corrector.load(folder, smt_only)


def read_references(path: Path | None, language: Language) -> list[list[str]]:
    """Rows of a sentence and its corrections, from tab-separated lines or M2."""
    if is_m2(path):
        return read_m2(path, language)
    rows = []
    for number, (source, first, *others) in read_rows(path):
        rows.append([source, first, *filter(str.strip, others)])
        if max(map(len, rows[-1])) > LONGEST_SIDE:
            raise InputError(f"{file_name(path)}, line {number}: over the limit of {LONGEST_SIDE:,} characters a side.")
    return rows


def read_pair_file(path: Path | None, language: Language) -> list[Pair]:
    rows = read_references(path, language)
    return [Pair(source.strip(), target.strip()) for source, *targets in rows for target in targets]
