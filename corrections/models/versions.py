from pathlib import Path
from typing import Self

from django.conf import settings
from django.db import models

from corrections.models.diaries import Diary
from corrections.models.jobs import Job
from smt.folder import STARTERS, has_starter, starter_folder

STARTER = "starter"


class ModelVersionQuerySet(models.QuerySet["ModelVersion"]):
    def stacked(self, language: str) -> Self:
        """The active version, then those that rolling back would return to. Under them all lies the starter."""
        return self.filter(language=language, activated_at__isnull=False).order_by("-activated_at", "-pk")


class ModelVersion(models.Model):
    """A corrector that was trained or imported here. Its folder never changes once it is ready."""

    language = models.CharField(max_length=3)
    note = models.CharField(max_length=200, blank=True)
    options = models.JSONField(default=dict, help_text="What it was trained with; empty if it was imported")
    job = models.ForeignKey(Job, models.SET_NULL, null=True, related_name="versions", help_text="The latest")
    ready = models.BooleanField(default=False)
    activated_at = models.DateTimeField(null=True)
    diaries = models.ManyToManyField(Diary, related_name="model_versions", help_text="Those that it learnt from")
    withdrawn = models.BooleanField(default=False, help_text="It learnt from text that has since been taken back")
    comparison = models.JSONField(default=dict)
    created_at = models.DateTimeField(auto_now_add=True)

    objects = ModelVersionQuerySet.as_manager()

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return f"{self.language}-{self.pk}"

    @property
    def folder(self) -> Path:
        return Path(settings.MODELS_DIR, str(self))

    @property
    def usable(self) -> bool:
        return self.ready and not self.withdrawn

    @property
    def busy(self) -> bool:
        return bool(self.job and self.job.unfinished)

    @property
    def verdict(self) -> str:
        """By F0.5: worse, better if the whole interval is above zero, or else level. Empty if it was not measured."""
        if not (gain := self.comparison.get("gain")):
            return ""
        return "worse" if gain["value"] < 0 else "better" if gain["low"] > 0 else "level"


class ComparedSentence(models.Model):
    """A held-out sentence on which a version and its rival differ."""

    version = models.ForeignKey(ModelVersion, models.CASCADE, related_name="differences")
    diary = models.ForeignKey(Diary, models.CASCADE, null=True, related_name="+", help_text="Empty if imported")
    source = models.TextField()
    reference = models.TextField()
    rival_output = models.TextField()
    output = models.TextField()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"Sentence {self.pk}"


def folder_and_label(version: ModelVersion | None, language: str) -> tuple[Path, str] | None:
    """No version means the starter, if the language has one."""
    if version:
        return version.folder, str(version)
    return (starter_folder(language), STARTER) if has_starter(language) else None


def active_model(language_code: str) -> tuple[Path, str] | None:
    return folder_and_label(ModelVersion.objects.stacked(language_code).first(), language_code)


def languages_with_models() -> list[str]:
    starters = {folder.name for folder in STARTERS.glob("*") if has_starter(folder.name)}
    return sorted(starters.union(ModelVersion.objects.exclude(activated_at=None).values_list("language", flat=True)))
