from typing import Self

from django.conf import settings
from django.db import models
from django.db.models.functions import Coalesce
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from corrections.models.diaries import Revision
from edits.edit import Edit

LONGEST_COMMENT = 5000  # characters
INSTANT_CONFIDENCE = 0.8  # the least at which an edit may reach a learner unreviewed


class Versioned(models.Model):
    """A row that two teachers, or two tabs, may both try to change."""

    version = models.PositiveIntegerField(default=0)
    changed_in = models.CharField(max_length=32, blank=True, help_text="The open page that made the last change")

    class Meta:
        abstract = True

    @property
    def key(self) -> str:
        """Its name on the review page."""
        return f"{self._meta.model_name}-{self.pk}"


class CorrectionQuerySet(models.QuerySet["Correction"]):
    def delivered(self) -> Self:
        """What a learner was sent, most important first."""
        return self.filter(delivery__in=[Correction.Delivery.SHOWN, Correction.Delivery.FOLDED]).order_by("rank")

    def confirmed(self) -> Self:
        """The errors that a teacher confirmed in sent feedback, each once however often the diary came back."""
        # One that a cap kept back is new to the learner when it is sent with a later revision, but it is no new error.
        kept_back = Correction.objects.filter(
            delivery=Correction.Delivery.WITHHELD,
            revision__diary=models.OuterRef("revision__diary"),
            revision__number__lt=models.OuterRef("revision__number"),
            original=models.OuterRef("original"),
            replacement=models.OuterRef("replacement"),
        )
        first_time = models.Q(revision__number=1) | ~models.Exists(kept_back)
        return self.exclude(delivery="").filter(first_time, repeated=False)

    def instant(self) -> Self:
        """What may be shown to a learner, labelled as unreviewed, in a class that allows it."""
        confident = self.filter(doubtful=False, confidence__gte=INSTANT_CONFIDENCE, replacement=models.F("suggested"))
        return confident.exclude(decision=Correction.Decision.REJECTED)

    def with_band(self) -> Self:
        """Adds `band_in_force`, for filtering and counting by `Correction.band` in the database."""
        return self.annotate(band_in_force=Coalesce("teacher_band", "scored_band"))


class Correction(Versioned):
    """An edit of one revision, with what the models and the teacher made of it. Frozen once feedback is sent."""

    class Origin(models.TextChoices):
        CORRECTOR = "corrector"
        TEACHER = "teacher"

    class Decision(models.TextChoices):
        PENDING = "pending", _("Undecided")
        ACCEPTED = "accepted", _("Accepted")
        REJECTED = "rejected", _("Rejected")

    class Delivery(models.TextChoices):
        SHOWN = "shown"
        FOLDED = "folded"
        WITHHELD = "withheld"

    revision = models.ForeignKey(Revision, models.CASCADE, related_name="corrections")
    start = models.PositiveIntegerField(help_text="In code points of the revision's whole text")
    end = models.PositiveIntegerField()
    original = models.TextField(blank=True)
    replacement = models.TextField(blank=True)
    error_type = models.CharField(max_length=32)

    origin = models.CharField(max_length=9, choices=Origin, default=Origin.CORRECTOR)
    suggested = models.TextField(blank=True, help_text="The corrector's replacement, kept when a teacher rewrites it")
    confidence = models.FloatField(null=True, blank=True)
    doubtful = models.BooleanField(default=False)
    corrector_version = models.CharField(max_length=100, blank=True)

    importance = models.FloatField(null=True, blank=True, help_text="From 0 to 1; empty until it is scored")
    scored_band = models.PositiveSmallIntegerField(null=True, blank=True)
    reason = models.CharField(max_length=40, blank=True)
    scorer_version = models.CharField(max_length=100, blank=True)
    teacher_band = models.PositiveSmallIntegerField(null=True, blank=True)

    decision = models.CharField(max_length=8, choices=Decision, default=Decision.PENDING)
    decided_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+")
    decided_at = models.DateTimeField(null=True, blank=True)
    comment = models.TextField(max_length=LONGEST_COMMENT, blank=True)
    commented_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+")
    repeated = models.BooleanField(default=False, help_text="Already reviewed in the feedback on an earlier revision")

    delivery = models.CharField(max_length=8, choices=Delivery, blank=True, help_text="Set on sending, if accepted")
    rank = models.PositiveIntegerField(null=True, blank=True, help_text="Place in the feedback, from 0")

    objects = CorrectionQuerySet.as_manager()

    class Meta:
        ordering = ["start", "end", "pk"]

    def __str__(self) -> str:
        return f"{self.original} → {self.replacement}"

    @property
    def edit(self) -> Edit:
        return Edit(self.start, self.end, self.replacement)

    @property
    def band(self) -> int | None:
        return self.scored_band if self.teacher_band is None else self.teacher_band

    @property
    def rewritten(self) -> bool:
        return self.origin == self.Origin.CORRECTOR and self.replacement != self.suggested


class Remark(Versioned):
    """What a teacher says about a sentence or any other stretch of text, without changing it."""

    class Kind(models.TextChoices):
        COMMENT = "comment", _("Comment")
        GOOD = "good", _("Well written")
        UNCLEAR = "unclear", _("I can’t tell what you mean")

    revision = models.ForeignKey(Revision, models.CASCADE, related_name="remarks")
    start = models.PositiveIntegerField()
    end = models.PositiveIntegerField()
    kind = models.CharField(max_length=7, choices=Kind, default=Kind.COMMENT)
    comment = models.TextField(max_length=LONGEST_COMMENT, blank=True)

    class Meta:
        ordering = ["start", "end", "pk"]

    def __str__(self) -> str:
        return self.comment or self.get_kind_display()

    @property
    def quoted(self) -> str:
        return self.revision.text[self.start : self.end]


class Summary(Versioned):
    """The overall comment and mark while the teacher is still writing them. A learner never sees this row."""

    revision = models.OneToOneField(Revision, models.CASCADE, related_name="summary")
    comment = models.TextField(max_length=LONGEST_COMMENT, blank=True)
    mark = models.CharField(max_length=12, blank=True)

    def __str__(self) -> str:
        return self.comment

    @property
    def key(self) -> str:
        return "summary"


class Step(models.Model):
    """One thing that a teacher did in an open review, kept so that it can be undone and is never done twice."""

    revision = models.ForeignKey(Revision, models.CASCADE, related_name="steps")
    key = models.CharField(max_length=48, help_text="Chosen by the page, which repeats it if no answer comes")
    changes = models.JSONField(default=list, help_text="Each row's fields before and after")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["revision", "key"], name="step_taken_once")]

    def __str__(self) -> str:
        return self.key


class Feedback(models.Model):
    """Exists once the teacher has sent it. Its points are the revision's delivered corrections and its remarks."""

    revision = models.OneToOneField(Revision, models.CASCADE, related_name="feedback")
    teacher = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="feedback_sent")
    comment = models.TextField(blank=True)
    mark = models.CharField(max_length=12, blank=True, help_text="As the teacher wrote it: 8/10, B+ or ◎")
    sent_at = models.DateTimeField(default=timezone.now)
    read_at = models.DateTimeField(null=True, blank=True)

    def __str__(self) -> str:
        return f"Feedback on revision {self.revision_id}"
