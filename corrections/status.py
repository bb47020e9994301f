"""The figures of the status page. None of them quotes a diary."""

import shutil
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Any, NamedTuple

from django.conf import settings
from django.db import connection
from django.db.models import Count, F, Min, Q
from django.utils.translation import gettext_lazy as _

from corrections.models import Correction, Job, Queue, Revision, Worker

JOB_NAMES = {
    "correct_revision": _("Correcting a diary"),
    "score_revision": _("Scoring a teacher’s edits"),
    "check_text": _("Checking a text for the API"),
    "rescore": _("Rescoring waiting diaries"),
    "import_corpus": _("Importing a corpus"),
    "clean_corpus": _("Cleaning a corpus"),
    "remove_corpus": _("Removing a corpus"),
    "prepare_model": _("Training or comparing a model"),
    "rebuild_model": _("Rebuilding a model without withdrawn text"),
}
CANCELLABLE = {"import_corpus", "clean_corpus", "prepare_model"}  # a removal or a rebuild keeps a promise


class Backlog(NamedTuple):
    name: str
    workers: int
    running: int = 0
    waiting: int = 0
    oldest: datetime | None = None


def backlogs(workers: list[Worker]) -> list[Backlog]:
    queued = Q(state=Job.State.QUEUED)
    unfinished = Job.objects.filter(state__in=Job.UNFINISHED).values_list("queue")
    counted = unfinished.annotate(
        running=Count("pk", filter=~queued), waiting=Count("pk", filter=queued), oldest=Min("created", filter=queued)
    )
    figures = {row[0]: row[1:] for row in counted}
    return [
        Backlog(str(queue.label), sum(queue in each.queues.split() for each in workers), *figures.get(queue, ()))
        for queue in Queue
    ]


def disk_use() -> dict[str, int]:
    return {
        "database": _database_bytes(),
        "models": _bytes_in(settings.MODELS_DIR),
        "uploads": _bytes_in(Path(settings.MEDIA_ROOT)),
        "free": shutil.disk_usage(settings.DATA_DIR).free,
    }


def _database_bytes() -> int:
    on_sqlite = "SELECT page_count * page_size FROM pragma_page_count(), pragma_page_size()"
    with connection.cursor() as cursor:
        cursor.execute(on_sqlite if connection.vendor == "sqlite" else "SELECT pg_database_size(current_database())")
        return int(cursor.fetchone()[0])


def _bytes_in(folder: Path) -> int:
    total = 0
    for path in folder.rglob("*"):
        with suppress(FileNotFoundError):  # a running job's scratch file
            total += path.stat().st_size * path.is_file()
    return total


def acceptance() -> Any:
    """By language and error type: the suggestions that teachers decided, and those that they accepted unchanged."""
    suggested = Correction.objects.filter(origin=Correction.Origin.CORRECTOR, revision__stage=Revision.Stage.SENT)
    decided = suggested.exclude(decision=Correction.Decision.PENDING).filter(repeated=False)
    as_suggested = Q(decision=Correction.Decision.ACCEPTED, replacement=F("suggested"))
    by_type = decided.values("error_type", language=F("revision__diary__course__language"))
    counted = by_type.annotate(decided=Count("pk"), accepted=Count("pk", filter=as_suggested))
    return counted.order_by("language", "-decided", "error_type")
