"""A diary's way from the learner to a ranked list."""

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet

from corrections import engines
from corrections.models import Correction, Diary, Job, Queue, Revision
from corrections.reviewing import intake
from corrections.tasks.jobs import job_kind
from edits.languages import get_language


@transaction.atomic
def submit(diary: Diary, text: str) -> Revision:
    """Saves the diary's next revision and has it corrected."""
    revision = intake.open_revision(diary, text)
    revision.job = correct_revision.enqueue(revision_id=revision.pk)
    revision.save(update_fields=["job"])
    return revision


def _unsent(revision_id: int) -> Revision | None:
    """None once it has been sent, replaced or deleted, when there is nothing left to do."""
    return Revision.objects.select_related("diary__course").filter(pk=revision_id, stage=Revision.Stage.WAITING).first()


@job_kind(Queue.DIARIES)
def correct_revision(job: Job, revision_id: int) -> None:
    if not (revision := _unsent(revision_id)):
        return
    suggestions = engines.suggest(revision, get_language(revision.diary.course.language))
    with transaction.atomic():
        # Finishing and storing are one step, so however many runs there are, the edits of exactly one are kept.
        if job.update_run(state=Job.State.DONE, progress=1, error=""):
            intake.add_suggestions(revision, suggestions)
            if revision.corrections.filter(importance=None).exists():  # carried over from the last revision
                score_revision.enqueue(revision_id=revision_id)


@job_kind(Queue.QUICK)
def score_revision(job: Job, revision_id: int) -> None:
    """Scores what a teacher added or rewrote. The other edits keep their places in the list."""
    if not (revision := Revision.objects.filter(pk=revision_id).first()):
        return
    corrections = list(revision.corrections.all())
    unscored = [correction for correction in corrections if correction.importance is None]
    sentences = {revision.sentence_around(each.start, each.end) for each in unscored}
    neighbours = [each for each in corrections if revision.sentence_around(each.start, each.end) in sentences]
    engines.score(revision, neighbours, get_language(revision.diary.course.language))
    intake.store_scores(revision, unscored)


def scored_by_another(language_code: str) -> QuerySet[Correction]:
    """Edits of unsent diaries whose score is not from today's scorer."""
    from importance.model import current_version

    version = current_version(get_language(language_code), settings.REFITS_DIR)
    unsent = Correction.objects.filter(revision__stage=Revision.Stage.WAITING, importance__isnull=False)
    return unsent.filter(revision__diary__course__language=language_code).exclude(scorer_version=version)


@job_kind(Queue.HEAVY)
def rescore(job: Job, language_code: str) -> None:
    revision_ids = sorted(set(scored_by_another(language_code).values_list("revision", flat=True)))
    for done, revision_id in enumerate(revision_ids):
        job.report(done / len(revision_ids))
        if revision := _unsent(revision_id):
            corrections = list(revision.corrections.all())
            engines.score(revision, corrections, get_language(language_code))
            intake.store_scores(revision, corrections)
