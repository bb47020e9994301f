"""Hint mode: the learner sees where and what kind, tries a fix, and then sees the answer."""

import unicodedata
from collections.abc import Iterable

from corrections.markup import whole_units
from corrections.models import Correction, Course, Uptake


def answer_hidden(correction: Correction, course: Course) -> bool:
    uptake: Uptake | None = getattr(correction, "uptake", None)
    return course.hint_mode and not (uptake and uptake.hint)


def is_the_fix(correction: Correction, attempt: str) -> bool:
    """Whether `attempt` is the teacher's text for the marked place, alone or with some of the sentence around it."""
    text = correction.revision.text
    start, end = correction.revision.sentence_around(correction.start, correction.end)
    marked = whole_units(text, correction.edit, start, end)
    written, corrected = text[start:end], correction.edit.shifted(-start).apply(text[start:end])
    # A phone's capitals, curly quotes and wide letters are forgiven, unless they are what the correction is about.
    plain = str.strip if _folded(written) == _folded(corrected) else _folded
    attempt, answer = plain(attempt), plain(marked.replacement)
    return attempt == answer or (answer in attempt and attempt in plain(corrected) and attempt not in plain(written))


def _folded(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text).casefold().replace("’", "'").split())


def try_fix(correction: Correction, attempt: str) -> None:
    """Only the first try counts, since the answer is on the page after it."""
    hint = Uptake.Hint.SOLVED if is_the_fix(correction, attempt) else Uptake.Hint.MISSED
    _reveal([correction], hint, attempt)


def skip(corrections: Iterable[Correction]) -> None:
    _reveal(list(corrections), Uptake.Hint.SKIPPED)


def _reveal(corrections: list[Correction], hint: str, attempt: str = "") -> None:
    Uptake.objects.bulk_create([Uptake(correction=correction) for correction in corrections], ignore_conflicts=True)
    Uptake.objects.filter(correction__in=corrections, hint="").update(hint=hint, attempt=attempt)
