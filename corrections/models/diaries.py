from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from corrections.models.courses import Assignment, Course
from corrections.models.jobs import Job

LONGEST_DIARY = 20_000  # characters


class Diary(models.Model):
    course = models.ForeignKey(Course, models.CASCADE, related_name="diaries")
    learner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="diaries")
    assignment = models.ForeignKey(Assignment, models.SET_NULL, null=True, blank=True, related_name="diaries")
    title = models.CharField(_("title"), max_length=200, blank=True)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-created_at", "-pk"]

    def __str__(self) -> str:
        return self.title or (self.assignment.title if self.assignment else str(_("Untitled diary")))


class Revision(models.Model):
    """One submission of a diary. Its text never changes, so offsets into it hold for ever."""

    class Stage(models.TextChoices):
        """How far the teacher has got, who need not wait for the worker."""

        WAITING = "waiting", _("Waiting for the teacher")
        SENT = "sent", _("Feedback sent")
        REPLACED = "replaced", _("Replaced before it was reviewed")

    diary = models.ForeignKey(Diary, models.CASCADE, related_name="revisions")
    number = models.PositiveIntegerField(default=1)
    text = models.TextField(max_length=LONGEST_DIARY)
    sentences = models.JSONField(default=list, help_text="[start, end] of each sentence, in code points")
    length = models.PositiveIntegerField(default=0, help_text="Words, or characters where words have no spaces")
    submitted_at = models.DateTimeField(default=timezone.now)
    job = models.ForeignKey(
        Job, models.SET_NULL, null=True, blank=True, related_name="revisions", help_text="The job that corrects it"
    )
    stage = models.CharField(max_length=8, choices=Stage, default=Stage.WAITING)
    queued_as_of = models.DateTimeField(
        default=timezone.now, help_text="The time of submission, less the head start that important edits earn"
    )

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["diary", "number"], name="revision_numbered_once")]
        # Partial, or SQLite would also use them to walk every sent revision in search of one learner's.
        indexes = [
            models.Index(
                fields=["stage", "queued_as_of"], condition=models.Q(stage="waiting"), name="queue_by_importance"
            ),
            models.Index(fields=["stage", "submitted_at"], condition=models.Q(stage="waiting"), name="queue_by_time"),
        ]

    def __str__(self) -> str:
        return f"Revision {self.number} of diary {self.diary_id}"

    @property
    def job_state(self) -> str:
        """A `Job.State`. A finished job may have been cleared away."""
        return self.job.state if self.job else Job.State.DONE

    @property
    def sentence_texts(self) -> list[str]:
        return [self.text[start:end] for start, end in self.sentences]

    def sentence_around(self, start: int, end: int) -> tuple[int, int]:
        """The span of the sentence that holds `text[start:end]`, or of all the sentences that it touches."""
        touched = [(a, b) for a, b in self.sentences if a < end and start < b]
        # An insertion between two sentences is more often a missing full stop than a missing first word.
        touched = touched or [(a, b) for a, b in self.sentences if a <= end and start <= b][:1] or [(start, end)]
        return min(start, touched[0][0]), max(end, touched[-1][1])
