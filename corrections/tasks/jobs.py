"""Running jobs. Any job may be started again after a crash, so each must be harmless to run twice."""

import faulthandler
import logging
from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta
from functools import partial

from celery import shared_task
from django.conf import settings
from django.db import transaction
from django.db.models import F
from django.db.models.functions import Now

from corrections.models.jobs import Job, JobStopped, Queue
from corrections.tasks.heartbeat import beating
from edits.errors import InputError

logger = logging.getLogger(__name__)

MAX_FAILURES = 3
STANDARD_ERROR = 2
KINDS: dict[str, "JobKind"] = {}


@dataclass(frozen=True)
class JobKind:
    function: Callable[..., object]
    queue: Queue
    on_failure: Callable[..., object] | None

    def enqueue(self, **arguments: object) -> Job:
        """Leaves the job for a worker, which is woken once the transaction commits."""
        job = Job.objects.create(kind=self.function.__name__, queue=self.queue, arguments=arguments)
        announce(job)
        return job

    def run_here(self, watch: Callable[[float, str], object] | None = None, **arguments: object) -> Job:
        """Runs the job in this process, for a command. `watch` hears its progress, and its errors are raised."""
        job = Job.objects.create(
            kind=self.function.__name__, queue=self.queue, arguments=arguments, state=Job.State.RUNNING
        )
        job.watch = watch
        try:
            self.perform(job)
        except JobStopped:
            raise InputError("The job was cancelled.") from None
        except KeyboardInterrupt:
            job.cancel()
            raise
        except Exception as error:
            record_failure(job, describe(error), final=True)
            raise
        job.refresh_from_db()
        return job

    def perform(self, job: Job) -> None:
        with beating(job.update_run):
            self.function(job, **job.arguments)
        job.update_run(state=Job.State.DONE, progress=1, error="")


def job_kind(
    queue: Queue, on_failure: Callable[..., object] | None = None
) -> Callable[[Callable[..., object]], JobKind]:
    """Declares `function(job, **arguments)` as a job. `on_failure` is called likewise when it has failed for good."""

    def register(function: Callable[..., object]) -> JobKind:
        KINDS[function.__name__] = JobKind(function, queue, on_failure)
        return KINDS[function.__name__]

    return register


def announce(job: Job) -> None:
    transaction.on_commit(partial(_wake_worker, job))


def _wake_worker(job: Job) -> None:
    try:
        run_job.apply_async([job.pk], queue=job.queue, retry=False)
    except Exception as error:  # each transport has its own
        logger.warning("The broker did not take %s (%s); the sweep will announce it again", job, type(error).__name__)


@shared_task(name="run_job")  # type: ignore[untyped-decorator]
def run_job(job_id: int) -> None:
    with transaction.atomic():
        # Of two workers that were told of one job, only one gets past this UPDATE.
        waiting = Job.objects.filter(pk=job_id, state=Job.State.QUEUED, due__lte=Now())
        if not waiting.update(state=Job.State.RUNNING, run=F("run") + 1, touched=Now()):
            return
        job = Job.objects.get(pk=job_id)
    if job.queue != Queue.HEAVY:
        # Ends the worker even if it is stuck in compiled code. It is restarted, and the sweep counts the failure.
        faulthandler.dump_traceback_later(settings.JOB_SECONDS, exit=True, file=STANDARD_ERROR)
    try:
        KINDS[job.kind].perform(job)
    except JobStopped:
        logger.info("%s was stopped", job)
    except Exception as error:
        logger.exception("%s failed", job)
        # Bad input to an import stays bad, but a model that could not be loaded for a diary may be back soon.
        record_failure(job, describe(error), final=isinstance(error, InputError) and job.queue == Queue.HEAVY)
    finally:
        faulthandler.cancel_dump_traceback_later()


def describe(error: Exception) -> str:
    """Other errors' messages may quote a diary."""
    return str(error) if isinstance(error, InputError) else f"Unexpected {type(error).__name__}: see the worker's log."


@transaction.atomic
def record_failure(job: Job, error: str, final: bool = False) -> None:
    failures = job.failures + 1
    if failures < MAX_FAILURES and not final:
        due = Now() + timedelta(seconds=settings.HEARTBEAT_SECONDS * failures**2)
        job.update_run(state=Job.State.QUEUED, failures=failures, error=error, due=due)
    elif job.update_run(state=Job.State.FAILED, failures=failures, error=error):
        job.error = error
        if job.kind in KINDS and (on_failure := KINDS[job.kind].on_failure):
            on_failure(job, **job.arguments)


def retry(job: Job) -> None:
    """Starts a failed or cancelled job afresh."""
    stopped = Job.objects.filter(pk=job.pk, state__in=[Job.State.FAILED, Job.State.CANCELLED])
    if stopped.update(state=Job.State.QUEUED, failures=0, error="", due=Now(), touched=Now()):
        announce(job)
