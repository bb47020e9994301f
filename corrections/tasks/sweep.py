"""What makes sure that no job is forgotten, and that nothing is kept for longer than it is needed."""

import shutil
import time
from datetime import timedelta
from pathlib import Path

from django.conf import settings
from django.contrib.sessions.models import Session
from django.db.models import F, Q
from django.db.models.functions import Now

from corrections.models import Attempt, CorpusImport, Course, Draft, Job, OneTimeLink, Queue, TextCheck, Worker
from corrections.tasks.diaries import rescore, scored_by_another
from corrections.tasks.jobs import announce, record_failure

LONGEST_UNANNOUNCED = timedelta(minutes=10)
LEFTOVER_LIFETIME = timedelta(days=7)


def recover_jobs() -> None:
    silent_since = Now() - timedelta(seconds=settings.SILENCE_SECONDS)
    for job in Job.objects.filter(state=Job.State.RUNNING, touched__lt=silent_since):
        record_failure(job, "Its worker stopped.")
    for queue in Queue:
        _announce_again(queue)


def _announce_again(queue: Queue) -> None:
    """A job that waits while a worker is idle has lost its message. One that waits in a backlog probably has not."""
    workers = Worker.objects.serving(queue).count()
    if not workers:
        return
    sharing = [Queue.HEAVY] if queue == Queue.HEAVY else [Queue.DIARIES, Queue.QUICK]
    idle = workers > Job.objects.filter(queue__in=sharing, state=Job.State.RUNNING).count()
    patience = timedelta(seconds=settings.HEARTBEAT_SECONDS) if idle else LONGEST_UNANNOUNCED
    waiting = Job.objects.filter(queue=queue, state=Job.State.QUEUED, due__lte=Now())
    retry_is_due = Q(touched__lt=F("due"))
    for job in waiting.filter(retry_is_due | Q(touched__lt=Now() - patience)).order_by("touched", "pk")[:200]:
        if waiting.filter(pk=job.pk).update(touched=Now()):
            announce(job)


def rescore_outdated() -> None:
    for code in Course.objects.order_by().values_list("language", flat=True).distinct():
        tried = Job.objects.filter(kind="rescore", arguments__language_code=code)
        # After a failure it waits for the admin's retry, or for the next day.
        blocked = Q(state__in=Job.UNFINISHED) | Q(~Q(state=Job.State.DONE), touched__gt=Now() - timedelta(days=1))
        if not tried.filter(blocked).exists() and scored_by_another(code).exists():
            rescore.enqueue(language_code=code)


def clean_up() -> None:
    Attempt.objects.filter(expires__lt=Now()).delete()
    Draft.objects.filter(saved_at__lt=Now() - Draft.LIFETIME).delete()
    OneTimeLink.objects.filter(expires__lt=Now()).delete()
    Session.objects.filter(expire_date__lt=Now()).delete()
    TextCheck.objects.filter(created__lt=Now() - 2 * timedelta(seconds=settings.CHECK_SECONDS)).delete()
    Worker.objects.filter(seen__lt=Now() - timedelta(hours=1)).delete()
    routine = Job.objects.filter(queue__in=[Queue.DIARIES, Queue.QUICK], state=Job.State.DONE)
    routine.filter(touched__lt=Now() - timedelta(days=1)).delete()
    _delete_leftover_files()


def _delete_leftover_files() -> None:
    """Uploads whose import failed and was never retried, and the scratch folders of training that was killed."""
    needed = {each.file.parent for each in CorpusImport.objects.filter(job__state__in=Job.UNFINISHED).only("path")}
    folders = {*Path(settings.MEDIA_ROOT).glob("*/*/"), *settings.MODELS_DIR.glob(".*/")}
    for folder in folders - needed:
        if time.time() - folder.stat().st_mtime > LEFTOVER_LIFETIME.total_seconds():
            shutil.rmtree(folder, ignore_errors=True)
