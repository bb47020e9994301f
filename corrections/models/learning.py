"""What a learner writes before submitting, and does with the feedback afterwards."""

from datetime import timedelta
from typing import Self

from django.conf import settings
from django.db import models
from django.utils import timezone

from corrections.models.courses import Assignment, Course
from corrections.models.diaries import LONGEST_DIARY, Diary
from corrections.models.reviews import LONGEST_COMMENT, Correction

LONGEST_DRAFT = 5 * LONGEST_DIARY  # a text that is too long to submit is kept while it is being cut down
LONGEST_QUESTION = 1000


class Draft(models.Model):
    """Unsubmitted text, which only its writer sees: a free diary, an assignment, or a diary's next revision."""

    LIFETIME = timedelta(days=180)

    learner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="drafts")
    course = models.ForeignKey(Course, models.CASCADE, related_name="drafts")
    assignment = models.ForeignKey(Assignment, models.SET_NULL, null=True, blank=True, related_name="drafts")
    diary = models.ForeignKey(Diary, models.CASCADE, null=True, blank=True, related_name="drafts")
    title = models.TextField(blank=True)
    text = models.TextField(blank=True)
    saved_at = models.DateTimeField(auto_now=True, db_index=True)
    saved_in = models.CharField(max_length=32, blank=True, help_text="The open page that saved it last")

    class Meta:
        ordering = ["-saved_at", "-pk"]

    def __str__(self) -> str:
        return f"Draft {self.pk}"

    @property
    def version(self) -> str:
        return self.saved_at.isoformat()


class Uptake(models.Model):
    """What the learner did with one correction that they were sent."""

    class Hint(models.TextChoices):
        SOLVED = "solved"
        MISSED = "missed"
        SKIPPED = "skipped"

    correction = models.OneToOneField(Correction, models.CASCADE, related_name="uptake")
    hint = models.CharField(max_length=7, choices=Hint, blank=True, help_text="Empty until the answer is revealed")
    attempt = models.TextField(blank=True)
    helpful = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"Uptake of correction {self.correction_id}"


class QuestionQuerySet(models.QuerySet["Question"]):
    def unread(self) -> Self:
        """Those with an answer that the learner has not seen."""
        return self.filter(answered_at__isnull=False, read_at=None)


class Question(models.Model):
    correction = models.ForeignKey(Correction, models.CASCADE, related_name="questions")
    text = models.TextField(max_length=LONGEST_QUESTION)
    asked_at = models.DateTimeField(default=timezone.now)
    answer = models.TextField(max_length=LONGEST_COMMENT, blank=True)
    answered_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+")
    answered_at = models.DateTimeField(null=True, blank=True, db_index=True)
    version = models.PositiveIntegerField(default=0, help_text="Counts answers, so that none is overwritten unseen")
    read_at = models.DateTimeField(null=True, blank=True)

    objects = QuestionQuerySet.as_manager()

    class Meta:
        ordering = ["asked_at", "pk"]

    def __str__(self) -> str:
        return f"Question {self.pk}"
