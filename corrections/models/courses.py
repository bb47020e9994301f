import secrets
from zoneinfo import ZoneInfo

from django.conf import settings
from django.db import models
from django.db.models.functions import Length, Lower
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

JOIN_CODE_ALPHABET = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"  # nothing that is misread from a whiteboard: I, L, O, 0, 1


def new_join_code() -> str:
    return "".join(secrets.choice(JOIN_CODE_ALPHABET) for _position in range(8))


def site_time_zone() -> str:
    return timezone.get_default_timezone_name()


class Course(models.Model):
    """What the pages call a class."""

    name = models.CharField(_("name"), max_length=100)
    language = models.CharField(_("language"), max_length=3)
    teachers = models.ManyToManyField(settings.AUTH_USER_MODEL, related_name="courses_taught")
    learners = models.ManyToManyField(settings.AUTH_USER_MODEL, through="Enrolment", related_name="courses_joined")
    join_code = models.CharField(_("join code"), max_length=8, unique=True, default=new_join_code)
    time_zone = models.CharField(_("time zone"), max_length=64, default=site_time_zone)
    archived = models.BooleanField(_("archived"), default=False)
    hint_mode = models.BooleanField(_("hint mode"), default=False)
    instant_feedback = models.BooleanField(_("instant automatic feedback"), default=False)
    api_allowed = models.BooleanField(_("learners may use the API"), default=False)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["name", "pk"]

    def __str__(self) -> str:
        return self.name

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)

    def roll(self) -> models.QuerySet["Enrolment"]:
        """By student ID, with 9 before 10, and then by name."""
        enrolments = self.enrolments.select_related("learner")
        return enrolments.order_by(Length("student_id"), "student_id", Lower("learner__name"), "pk")


class Enrolment(models.Model):
    course = models.ForeignKey(Course, models.CASCADE, related_name="enrolments")
    learner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="enrolments")
    student_id = models.CharField(_("student ID"), max_length=40, blank=True)
    joined_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["course", "learner"], name="enrolled_once")]

    def __str__(self) -> str:
        return f"{self.learner} in {self.course}"


class Assignment(models.Model):
    course = models.ForeignKey(Course, models.CASCADE, related_name="assignments")
    title = models.CharField(_("title"), max_length=200)
    prompt = models.TextField(_("prompt"), max_length=5000, blank=True)
    # In the units of Language.length: words, or characters where words have no spaces.
    min_length = models.PositiveIntegerField(_("shortest length"), null=True, blank=True)
    max_length = models.PositiveIntegerField(_("longest length"), null=True, blank=True)
    deadline = models.DateTimeField(_("deadline"), null=True, blank=True)
    focus_types = models.JSONField(_("error types that come first"), default=list, blank=True)
    edit_cap = models.PositiveSmallIntegerField(_("most edits to send"), null=True, blank=True)
    fold_overflow = models.BooleanField(_("send the rest folded away"), default=True)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-created_at", "-pk"]

    def __str__(self) -> str:
        return self.title
