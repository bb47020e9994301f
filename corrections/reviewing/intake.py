"""How text, suggestions and scores reach a review, which the teacher may have begun or even finished."""

from collections.abc import Iterable
from datetime import timedelta
from math import prod

from django.db import transaction

from corrections.models import Correction, Diary, Revision
from corrections.reviewing.resubmission import carry_over, last_reviewed, unchanged_sentences
from edits.languages import get_language
from edits.sentences import sentence_spans

LONGEST_HEAD_START = timedelta(days=2)  # in the queue; a diary that has waited this long is never overtaken again
SCORE_FIELDS = ["importance", "scored_band", "reason", "scorer_version"]


def lock_if_waiting(revision: Revision) -> bool:
    """Whether the review is still open. It stays so until the transaction ends, so every writer asks first."""
    stored = Revision.objects.select_for_update().filter(pk=revision.pk)
    revision.stage = stored.values_list("stage", flat=True).first() or ""  # the learner may have just deleted it
    return revision.stage == Revision.Stage.WAITING


def open_revision(diary: Diary, text: str) -> Revision:
    """Saves the diary's next revision, split into sentences so that the teacher need not wait for a worker."""
    language = get_language(diary.course.language)
    revision = Revision(diary=diary, text=text, sentences=sentence_spans(text, language), length=language.length(text))
    with transaction.atomic():
        Diary.objects.select_for_update().get(pk=diary.pk)
        previous = diary.revisions.last()
        if previous:
            revision.number = previous.number + 1
            if lock_if_waiting(previous):
                diary.revisions.filter(pk=previous.pk).update(stage=Revision.Stage.REPLACED)
        revision.save()
        if previous:
            carry_over(previous, revision)
    return revision


@transaction.atomic
def add_suggestions(revision: Revision, suggestions: Iterable[Correction]) -> None:
    """Saves the corrector's unsaved rows, except where they would disturb the teacher. Harmless to repeat."""
    if not lock_if_waiting(revision):
        return
    taken = [correction.edit for correction in Correction.objects.filter(revision=revision)]
    unchanged = unchanged_sentences(last_reviewed(revision), revision)
    fresh = [suggestion for suggestion in suggestions if not any(map(suggestion.edit.overlaps, taken))]
    for suggestion in fresh:
        suggestion.revision = revision
        suggestion.original = suggestion.edit.original(revision.text)
        suggestion.suggested = suggestion.replacement
        suggestion.repeated = list(revision.sentence_around(suggestion.start, suggestion.end)) in unchanged
    Correction.objects.bulk_create(fresh)
    _place_in_queue(revision)


@transaction.atomic
def store_scores(revision: Revision, scored: Iterable[Correction]) -> None:
    """Saves the SCORE_FIELDS of stored rows, unless the edit was rewritten since.

    After sending, only an edit that went before it had any score gets one, and only until the learner looks.
    """
    rows = revision.corrections.all()
    if not lock_if_waiting(revision):
        rows = rows.filter(importance=None, revision__stage=Revision.Stage.SENT, revision__feedback__read_at=None)
    for correction in scored:
        unchanged = rows.filter(pk=correction.pk, replacement=correction.replacement)
        unchanged.update(**{field: getattr(correction, field) for field in SCORE_FIELDS})
    _place_in_queue(revision)


def _place_in_queue(revision: Revision) -> None:
    likely = revision.corrections.filter(doubtful=False, repeated=False).values_list("importance", "confidence")
    # Squared, so that one error which hides the meaning outweighs many slips of form.
    urgency = 1 - prod(1 - (importance or 0) ** 2 * (confidence or 1) for importance, confidence in likely)
    Revision.objects.filter(pk=revision.pk).update(queued_as_of=revision.submitted_at - urgency * LONGEST_HEAD_START)
