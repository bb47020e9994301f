"""Finding pairs by their text or by a rule's verdict. A page looks for a limited time, and the next goes on."""

import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice
from typing import NamedTuple

from django.db.models import Max

from corrections.corpus import school
from corrections.models import CorpusEntry
from corrections.models.corpus import ENCODER
from edits.corpora.tally import Example

PAGE = 30
WINDOW = 10_000  # entries to a query
SECONDS = 1.0


class Hit(NamedTuple):
    example: Example
    rules: list[str]
    kept: bool = True
    entry: CorpusEntry | None = None  # the school's diaries are shown with no name or place


@dataclass
class Results:
    hits: list[Hit] = field(default_factory=list)
    resume_after: int | None = None


def search(language: str, text: str = "", rule: str = "", after: int = 0) -> Results:
    results = Results(list(islice(_in_diaries(language, text), PAGE)) if text and not (rule or after) else [])
    entries = CorpusEntry.objects.in_language(language).select_related("origin").defer("origin__tally").order_by("pk")
    if text:
        entries = entries.filter(cleaned__icontains=ENCODER.encode(text)[1:-1])
    if rule:
        entries = entries.filter(cleaned__contains=ENCODER.encode(rule))
    last = CorpusEntry.objects.aggregate(last=Max("pk"))["last"] or 0
    deadline = time.monotonic() + SECONDS
    while after < last and len(results.hits) < PAGE and time.monotonic() < deadline:
        found = list(entries.filter(pk__gt=after, pk__lte=after + WINDOW)[:PAGE])
        end = found[-1].pk if len(found) == PAGE else after + WINDOW
        for entry in found:
            results.hits += islice(_in_entry(entry, language, text, rule), PAGE)
            if len(results.hits) >= PAGE:
                end = entry.pk
                break
        after = end
    results.resume_after = after if after < last else None
    return results


def _mentions(text: str, source: str, target: str) -> bool:
    return text.lower() in source.lower() or text.lower() in target.lower()


def _in_entry(row: CorpusEntry, language: str, text: str, rule: str) -> Iterator[Hit]:
    entry = row.entry
    for pair in row.pairs:
        if pair.language == language and rule in ["", *pair.rules] and _mentions(text, pair.source, pair.target):
            yield Hit(Example.of(entry, pair), pair.rules, pair.kept, row)


def _in_diaries(language: str, text: str) -> Iterator[Hit]:
    for diary in school.reviewed_diaries(language, containing=text):
        for source, target, *_ in diary.pairs:
            if _mentions(text, source, target):
                yield Hit(Example(source, "", source, target), [])
