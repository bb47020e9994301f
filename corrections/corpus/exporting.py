"""The cleaned corpus of one language, as TSV, M2 or JSON lines."""

import json
from collections.abc import Iterable, Iterator
from io import RawIOBase
from itertools import groupby
from typing import Any, NamedTuple
from zipfile import ZIP_DEFLATED, ZipFile

from corrections.corpus import school
from corrections.corpus.stored import batches, imports_in
from edits.align import align
from edits.edit import Edit
from edits.error_types import classify, with_operation
from edits.files import Pair
from edits.languages import Language
from edits.m2 import format_m2
from smt.folder import Source


class Exported(NamedTuple):
    pair: Pair
    origin: Source


def terms(sources: Iterable[Source]) -> str:
    return "".join(f"{source.name}: {source.licence}\n" for source in sources)


def corpus_sources(language: Language) -> list[Source]:
    sources = [Source(each.name, each.licence) for each in reversed(imports_in(language.code))]
    if school.shared_revisions().filter(diary__course__language=language.code).exists():
        sources.append(Source(school.NAME, school.TERMS))
    return sources


def _pairs(language: Language) -> Iterator[Exported]:
    for imported in reversed(imports_in(language.code)):
        origin = Source(imported.name, imported.licence)
        for batch in batches(imported.entries.in_language(language.code).defer("raw")):
            for entry in batch:
                yield from (Exported(Pair(p.source, p.target), origin) for p in entry.kept_pairs(language.code))
    origin = Source(school.NAME, school.TERMS)
    for diary in school.reviewed_diaries(language.code):
        yield from (Exported(pair, origin) for pair in diary.pairs)


def _typed_edits(pair: Pair, language: Language) -> list[tuple[Edit, str]]:
    edits = align(pair.source, pair.target, language)
    return [(edit, with_operation(classify(pair.source, edit, language), edit)) for edit in edits]


def _tsv(language: Language) -> Iterator[str]:
    return (f"{pair.source}\t{pair.target}\n" for pair, _ in _pairs(language))


def _m2(language: Language) -> Iterator[str]:
    """A sentence's corrections are its annotators."""
    for source, group in groupby(_pairs(language), key=lambda each: each.pair.source):
        yield format_m2(source, [_typed_edits(pair, language) for pair, _ in group], language)


def _json_lines(language: Language) -> Iterator[str]:
    for pair, origin in _pairs(language):
        edits = [
            {"start": edit.start, "end": edit.end, "replacement": edit.replacement, "type": error_type}
            for edit, error_type in _typed_edits(pair, language)
        ]
        record = {"source": pair.source, "target": pair.target, "edits": edits, "weight": pair.weight}
        yield json.dumps(record | {"corpus": origin.name, "licence": origin.licence}, ensure_ascii=False) + "\n"


FORMATS = {"tsv": _tsv, "m2": _m2, "jsonl": _json_lines}


class _Pipe(RawIOBase):
    """Holds what was written until it is taken."""

    def __init__(self) -> None:
        self.pieces: list[bytes] = []

    def write(self, data: Any) -> int:
        self.pieces.append(bytes(data))
        return len(data)

    def take(self) -> list[bytes]:
        taken, self.pieces = self.pieces, []
        return taken


def zipped(language: Language, kind: str) -> Iterator[bytes]:
    """The export beside its terms, for which TSV and M2 have no place. It streams, as it may be gigabytes."""
    pipe = _Pipe()
    with ZipFile(pipe, "w", ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("TERMS.txt", terms(corpus_sources(language)))
        with archive.open(f"corpus-{language.code}.{kind}", "w", force_zip64=True) as member:
            for text in FORMATS[kind](language):
                member.write(text.encode())
                yield from pipe.take()
    yield from pipe.take()
