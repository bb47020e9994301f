"""`train` without `--out`."""

from pathlib import Path

from corrections.models import ModelVersion
from corrections.versions.activation import active_version, delete_version
from corrections.versions.building import build, options_of
from corrections.versions.comparing import compare_with
from smt.settings import Progress, Settings, TrainingData


def train_and_register(settings: Settings, data: TrainingData, progress: Progress) -> Path:
    """The folder of a new, inactive version, whose name is the version's."""
    version = ModelVersion.objects.create(language=settings.language, options=options_of(settings))
    try:
        build(version, settings, data, progress)
    except BaseException:
        delete_version(version)
        raise
    if not settings.smt_only:  # which promises to load no neural model
        compare_with(version, active_version(version.language), progress)
    return version.folder
