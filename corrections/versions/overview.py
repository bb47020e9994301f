"""Versions as the pages show them."""

from typing import Any, NamedTuple

from django.utils.translation import gettext_lazy as _

from corrections.models import Course, ModelVersion
from corrections.models.versions import languages_with_models
from corrections.versions.activation import active_version
from smt.folder import has_starter

MEASURES = {
    "f0.5": (_("F0.5"), _("Precision and recall together, with precision counting double.")),
    "precision": (_("Precision"), _("The share of its edits that were right.")),
    "recall": (_("Recall"), _("The share of the errors that it corrected.")),
    "weighted_f0.5": (_("F0.5 by importance"), _("Each edit counts as much as it matters to the meaning.")),
    "false_alarms": (_("False alarms"), _("The share of correct sentences that it changed. Lower is better.")),
}


class Active(NamedTuple):
    language: str
    version: ModelVersion | None
    has_starter: bool


def active_models() -> list[Active]:
    """For each language that has a model or a class."""
    taught = Course.objects.filter(archived=False).order_by().values_list("language", flat=True).distinct()
    codes = sorted({*languages_with_models(), *taught})
    return [Active(code, active_version(code), has_starter(code)) for code in codes]


def comparison_rows(version: ModelVersion) -> list[tuple[Any, ...]]:
    """A measure's name and meaning, and its scores for the version and for its rival."""
    if not version.verdict:
        return []
    sides = version.comparison["ours"], version.comparison["theirs"]
    return [(*words, [side[name] for side in sides]) for name, words in MEASURES.items()]
