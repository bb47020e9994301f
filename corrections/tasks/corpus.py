"""The jobs on an import. Only the one that the import names as its latest is left running."""

from collections.abc import Callable

from django.db import transaction

from corrections.corpus import importing, stored
from corrections.models import CorpusImport, Job, Queue
from corrections.tasks.jobs import JobKind, job_kind


def _take_over(job: Job, import_id: int, work: Callable[[Job, CorpusImport], None]) -> None:
    with transaction.atomic():
        if not (imported := CorpusImport.objects.select_for_update().filter(pk=import_id).first()):
            return
        if imported.stage == CorpusImport.Stage.REMOVING and work is not stored.remove:
            return
        _assign(imported, job)
    work(job, imported)


def _assign(imported: CorpusImport, job: Job) -> None:
    if imported.job and imported.job != job:
        imported.job.cancel()
    imported.job = job
    imported.save(update_fields=["job"])


@job_kind(Queue.HEAVY)
def import_corpus(job: Job, import_id: int) -> None:
    if not CorpusImport.objects.filter(pk=import_id, stage=CorpusImport.Stage.COMPLETE).exists():
        _take_over(job, import_id, importing.read_into_corpus)


@job_kind(Queue.HEAVY)
def clean_corpus(job: Job, import_id: int) -> None:
    _take_over(job, import_id, stored.clean_again)


@job_kind(Queue.HEAVY)
def remove_corpus(job: Job, import_id: int) -> None:
    _take_over(job, import_id, stored.remove)


@transaction.atomic
def start(kind: JobKind, imported: CorpusImport) -> None:
    _assign(imported, kind.enqueue(import_id=imported.pk))


def mark_for_removal(imported: CorpusImport) -> None:
    """It leaves the corpus at once, although deleting its rows takes a while."""
    CorpusImport.objects.filter(pk=imported.pk).update(stage=CorpusImport.Stage.REMOVING)
