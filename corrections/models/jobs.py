"""The database owns the state of background work. The broker only wakes a worker."""

from collections.abc import Callable
from datetime import timedelta

from django.conf import settings
from django.db import models
from django.db.models.functions import Concat, Now, Right
from django.utils.translation import gettext_lazy as _


class Queue(models.TextChoices):
    DIARIES = "diaries", _("Diaries")
    QUICK = "quick", _("Checks and scores")  # someone is waiting: these take turns with the backlog of diaries
    HEAVY = "heavy", _("Imports and training")


class JobStopped(Exception):  # noqa: N818
    """The job was cancelled, or given to another worker."""


class Job(models.Model):
    class State(models.TextChoices):
        QUEUED = "queued", _("Waiting")
        RUNNING = "running", _("Running")
        DONE = "done", _("Done")
        FAILED = "failed", _("Failed")
        CANCELLED = "cancelled", _("Cancelled")

    UNFINISHED = (State.QUEUED, State.RUNNING)
    MAX_LOG = 100_000

    kind = models.CharField(max_length=60)
    arguments = models.JSONField(default=dict)
    queue = models.CharField(max_length=10, choices=Queue)
    state = models.CharField(max_length=10, choices=State, default=State.QUEUED)
    run = models.PositiveIntegerField(default=0)  # counts every start, so that an overtaken run can tell
    failures = models.PositiveSmallIntegerField(default=0)
    progress = models.FloatField(default=0)
    message = models.TextField(blank=True)
    log = models.TextField(blank=True)
    error = models.TextField(blank=True)
    # Times are the database's, since the machines' clocks may differ.
    created = models.DateTimeField(db_default=Now())
    due = models.DateTimeField(db_default=Now())
    touched = models.DateTimeField(db_default=Now())  # when it was last announced, heard from or finished

    watch: Callable[[float, str], object] | None = None  # a command's progress bar

    class Meta:
        indexes = [models.Index(fields=["state", "queue"])]

    def __str__(self) -> str:
        return f"{self.kind} {self.pk}"

    @property
    def unfinished(self) -> bool:
        return self.state in self.UNFINISHED

    def update_run(self, **fields: object) -> bool:
        """Changes the row only if this run still holds it."""
        held = Job.objects.filter(pk=self.pk, state=self.State.RUNNING, run=self.run)
        return bool(held.update(touched=Now(), **fields))

    def report(self, progress: float, message: str = "") -> None:
        """Records progress from 0 to 1, and logs each new message. This is also where a cancelled job stops."""
        fields: dict[str, object] = {"progress": progress}
        if message and message != self.message:
            line = models.Value(f"{message}\n", models.TextField())
            fields |= {"message": message, "log": Right(Concat("log", line), self.MAX_LOG)}
            self.message = message
        if not self.update_run(**fields):
            raise JobStopped
        if self.watch:
            self.watch(progress, message)

    def cancel(self) -> None:
        Job.objects.filter(pk=self.pk, state__in=self.UNFINISHED).update(state=self.State.CANCELLED, touched=Now())


class WorkerQuerySet(models.QuerySet["Worker"]):
    def alive(self) -> "WorkerQuerySet":
        return self.filter(seen__gte=Now() - timedelta(seconds=settings.SILENCE_SECONDS))

    def serving(self, queue: str) -> "WorkerQuerySet":
        return self.alive().filter(queues__contains=queue)


class Worker(models.Model):
    """A heartbeat. The embedded broker cannot ping workers."""

    name = models.CharField(max_length=200, unique=True)
    queues = models.CharField(max_length=100)
    started = models.DateTimeField(db_default=Now())
    seen = models.DateTimeField(db_default=Now())

    objects = WorkerQuerySet.as_manager()

    def __str__(self) -> str:
        return self.name

    @classmethod
    def beat(cls, name: str, queues: list[str]) -> None:
        if not cls.objects.filter(name=name).update(seen=Now()):
            cls.objects.create(name=name, queues=" ".join(queues))
