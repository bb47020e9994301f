"""The corpus split by writer: most to train on, and a tenth to compare models on."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import NamedTuple

from corrections.corpus import school
from corrections.corpus.stored import batches, imports_in, whole_tally
from corrections.models import CorpusEntry
from edits.errors import InputError
from edits.files import Pair
from edits.languages import get_language
from smt.folder import Source
from smt.settings import Progress, TrainingData, silent

MOST_PAIRS = 1_000_000
FEWEST_HELD_OUT = 20  # sentences; fewer would measure nothing, and are trained on instead
MOST_HELD_OUT = 600


class HeldOutText(NamedTuple):
    rows: list[list[str]]  # a sentence, then its corrections
    diary_id: int | None = None


def trainable_languages() -> list[str]:
    """Those with any pairs: the school's own first, and then the largest."""
    taught = school.shared_revisions().order_by("diary__course__language").values_list("diary__course__language")
    imported = [code for code, counts in whole_tally().largest_first() if counts.pairs]
    return list(dict.fromkeys([*(code for (code,) in taught.distinct()), *imported]))


def held_out_texts(language: str) -> list[HeldOutText]:
    """The school's latest diaries first, as they are what the model is for; then a fixed sample of the imports."""
    diaries = [diary for diary in school.reviewed_diaries(language) if diary.held_out]
    entries = CorpusEntry.objects.in_language(language).filter(held_out=True).defer("raw").order_by("digest")
    candidates = chain(
        (HeldOutText(_rows(diary.pairs), diary.diary_id) for diary in reversed(diaries)),
        (HeldOutText(_rows(_pairs(entry, language))) for entry in entries[: 3 * MOST_HELD_OUT]),
    )
    texts, room = [], MOST_HELD_OUT
    for text in candidates:
        if text.rows and room > 0:
            texts.append(text._replace(rows=text.rows[:room]))
            room -= len(text.rows)
    return texts if MOST_HELD_OUT - room >= FEWEST_HELD_OUT else []


def stored_training_data(language: str, most_pairs: int = MOST_PAIRS, progress: Progress = silent) -> TrainingData:
    """All of the school's pairs, and up to `most_pairs` in all with those of the newest imports."""
    name = get_language(language).name
    data = _training_data(language, most_pairs, progress, holding_out=bool(held_out_texts(language)))
    if not data.pairs:
        raise InputError(
            f"There is nothing to train on in {name}: import a corpus, or send feedback to learners who have opted in."
        )
    return data


def _training_data(language: str, most_pairs: int, progress: Progress, holding_out: bool) -> TrainingData:
    diaries = [diary for diary in school.reviewed_diaries(language) if not (holding_out and diary.held_out)]
    pairs = [pair for diary in diaries for pair in diary.pairs]
    sources = [Source(school.NAME, school.TERMS, len(pairs))]
    for imported in imports_in(language):
        entries = imported.entries.in_language(language).defer("raw")
        found = _reported(batches(entries.filter(held_out=False) if holding_out else entries), imported.added, progress)
        taken = list(islice((p for entry in found for p in _pairs(entry, language)), max(0, most_pairs - len(pairs))))
        pairs = taken + pairs  # the verifier takes its conventions from the last pairs, which are the school's
        sources.append(Source(imported.name, imported.licence, len(taken)))
    verdicts = [verdict for diary in diaries for verdict in diary.verdicts]
    return TrainingData(pairs, sources=[source for source in sources if source.lines], verdicts=verdicts)


def _reported(found: Iterable[list[CorpusEntry]], total: int, progress: Progress) -> Iterator[CorpusEntry]:
    done = 0
    for batch in found:
        progress("Reading the corpus", done, total)
        done += len(batch)
        yield from batch


def _pairs(entry: CorpusEntry, language: str) -> list[Pair]:
    return [Pair(pair.source, pair.target) for pair in entry.kept_pairs(language)]


def _rows(pairs: Iterable[Pair]) -> list[list[str]]:
    rows: dict[str, list[str]] = {}
    for pair in pairs:
        rows.setdefault(pair.source, [pair.source]).append(pair.target)
    return list(rows.values())
