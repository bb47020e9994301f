"""The way in: finding out what a file holds, whatever it is called."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from edits.corpora import formats
from edits.corpora.archives import File, check_size, files_in
from edits.corpora.entry import Record
from edits.corpora.lines import HEAD_BYTES, TextFile
from edits.corpora.scripts import evident_language
from edits.errors import InputError
from edits.tsv import Layout

EXPECTED = (
    "a Lang-8 dump (a JSON list on each line), Lang-8 Learner English (entries.train), an .incor file with its .corr, "
    "tab-separated sentences and corrections, or M2, as it is or in gzip, zip or tar"
)
PARTNERS = {".incor": ".corr", ".corr": ".incor"}
PAPERWORK = re.compile(r"readme.*|licen[cs]e.*|copying.*|.*\.(py|pl|sh|md|xml|html?)", re.IGNORECASE)
TOKENISED = re.compile(r"[a-z] \.\s*(\t|$)")


@dataclass(frozen=True)
class Part:
    """One file of corpus text."""

    text: TextFile
    size: int
    format: str
    records: Callable[[], Iterator[Record]]
    from_lang8: bool = False


@dataclass(frozen=True)
class Contents:
    parts: list[Part]
    skipped: list[str]  # an archive's other files


def open_corpus(path: Path, language: str = "", name: str = "") -> Contents:
    """`language` is for the formats that do not name theirs. Refuses a file with no corpus in it."""
    name = name or path.name
    files = files_in(path, name)
    if len(files) == 1:
        files += _partner_beside(path)
    by_name = {file.name: file for file in files}
    parts, skipped = [], []
    for file in files:
        if file.name.endswith(".corr") and _partner(file.name) in by_name:
            continue
        is_paperwork = len(files) > 1 and PAPERWORK.fullmatch(PurePosixPath(file.name).name)
        if not is_paperwork and (part := _recognise(file, by_name.get(_partner(file.name)), language)):
            parts.append(part)
            check_size(sum(part.size for part in parts), name)
        else:
            skipped.append(file.name)
    if not parts:
        raise InputError(f"{name} is not a corpus. Expected {EXPECTED}.")
    return Contents(parts, skipped)


def _partner(name: str) -> str:
    stem, dot, suffix = name.rpartition(".")
    return stem + PARTNERS[dot + suffix] if dot + suffix in PARTNERS else ""


def _partner_beside(path: Path) -> list[File]:
    plain = path.name.removesuffix(".gz")
    if not _partner(plain):
        return []
    partner = path.with_name(_partner(plain) + path.name.removeprefix(plain))
    return files_in(partner, partner.name) if partner.is_file() else []


def _recognise(file: File, partner: File | None, language: str) -> Part | None:
    if _partner(file.name):
        return _parallel(file, partner, language)
    start = file.head(HEAD_BYTES)
    try:
        text = TextFile(file, start)
    except InputError:  # it is not text
        return None
    head = text.first_lines

    def mostly(matches: Callable[[str], object]) -> bool:
        return sum(bool(matches(line)) for line in head) >= max(1, len(head) / 2)

    if any(map(formats.DUMP_LINE.match, head)):
        return Part(text, file.size(), "Lang-8 dump", lambda: formats.read_dump(text), from_lang8=True)
    if mostly(formats.ENTRIES_LINE.match):
        code = language or "en"
        return Part(text, file.size(), "Lang-8 Learner English", lambda: formats.read_entries(text, code), True)
    if mostly(lambda line: re.match(r"S |A -?\d", line)) and any("|||" in line for line in head):
        code = language or _evident([line[2:] for line in head if line.startswith("S ")], file.name)
        return Part(text, file.size(), "M2", lambda: formats.read_m2(text, code))
    if mostly(lambda line: "\t" in line.strip()) and not mostly(lambda line: re.match(r"[\d.-]+\t", line)):
        layout, tokenised = Layout.of(head), mostly(TOKENISED.search)
        code = language or _evident(head[layout.preamble :], file.name)
        return Part(text, file.size(), "TSV", lambda: formats.read_tsv(text, code, tokenised, layout))
    return None


def _parallel(file: File, partner: File | None, language: str) -> Part | None:
    if not partner:
        raise InputError(f"{file.name} needs {_partner(file.name)} beside it, or both in one zip file.")
    size = file.size()
    check_size(size + partner.size(), file.name)
    written, corrected = (TextFile(each, each.head(HEAD_BYTES)) for each in (file, partner))
    lengths = [max((line.number for line in each if line.text.strip()), default=0) for each in (written, corrected)]
    if lengths[0] != lengths[1]:  # from the missing line on, every sentence would get its neighbour's correction
        raise InputError(f"{file.name} has {lengths[0]:,} lines, but {partner.name} has {lengths[1]:,}.")
    if not lengths[0]:
        return None
    written.bytes_read = 0
    code = language or _evident(written.first_lines, file.name)
    return Part(written, size, "Lang-8 Japanese", lambda: formats.read_parallel(written, corrected, code), True)


def _evident(lines: list[str], name: str) -> str:
    if code := evident_language(" ".join(lines)):
        return code
    raise InputError(f"{name} does not say which language it is in: choose one, or give --lang.")
