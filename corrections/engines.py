"""The corrector and the scorer, as a worker holds them. Importing this loads neither, nor torch."""

from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from django.conf import settings

from corrections.models import Correction, Revision
from corrections.models.versions import active_model
from edits.languages import Language

if TYPE_CHECKING:
    from smt.corrector import Corrector


@lru_cache(maxsize=4)
def load_corrector(folder: Path) -> "Corrector":
    """Stays warm. A model folder never changes, so activating another version needs no restart."""
    from smt.corrector import Corrector

    return Corrector.load(folder)


def suggest(revision: Revision, language: Language) -> list[Correction]:
    """Unsaved, scored suggestions from the active model. A language that has none gets none."""
    if not (model := active_model(language.code)):
        return []
    folder, version = model
    by_sentence = load_corrector(folder).correct(revision.sentence_texts)
    corrections = [
        Correction(
            start=offset + suggestion.edit.start,
            end=offset + suggestion.edit.end,
            replacement=suggestion.edit.replacement,
            error_type=suggestion.error_type,
            confidence=suggestion.confidence,
            doubtful=suggestion.doubtful,
            corrector_version=version,
        )
        for (offset, _), suggestions in zip(revision.sentences, by_sentence, strict=True)
        for suggestion in suggestions
    ]
    score(revision, corrections, language)
    return corrections


def score(revision: Revision, corrections: Iterable[Correction], language: Language) -> None:
    """Fills in importance. Each edit is judged with those of its sentence that are probably right applied."""
    from importance.scoring import Scorer

    groups: dict[tuple[int, int, int | None], list[Correction]] = defaultdict(list)
    for index, correction in enumerate(corrections):
        start, end = revision.sentence_around(correction.start, correction.end)
        groups[start, end, None if _probably_right(correction) else index].append(correction)
    if not groups:
        return
    scorer = Scorer.load(language, refits=settings.REFITS_DIR)
    results = scorer.score(
        [
            (revision.text[start:end], [correction.edit.shifted(-start) for correction in group])
            for (start, end, _), group in groups.items()
        ]
    )
    for group, importances in zip(groups.values(), results, strict=True):
        for correction, importance in zip(group, importances, strict=True):
            correction.importance = importance.score
            correction.scored_band = int(importance.band)
            correction.reason = importance.reason
            correction.scorer_version = scorer.version


def warm_up(language: Language) -> None:
    revision = Revision(text="a b", sentences=[(0, 3)])
    score(revision, [*suggest(revision, language), Correction(start=2, end=3, replacement="c")], language)


def _probably_right(correction: Correction) -> bool:
    if correction.decision == Correction.Decision.PENDING:
        return not correction.doubtful
    return correction.decision == Correction.Decision.ACCEPTED
