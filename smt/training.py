"""The one way in to training, for the command and for the admin's pages."""

from pathlib import Path

from smt.building import build
from smt.folder import Manifest, Source, building, write_manifest
from smt.settings import Progress, Settings, TrainingData, silent

__all__ = ["Progress", "Settings", "Source", "TrainingData", "train"]


def train(settings: Settings, data: TrainingData, out: Path, progress: Progress = silent) -> Manifest:
    """Makes `out` a whole model, or leaves it as it was. Whatever `progress` raises cancels the work."""
    with building(out) as folder:
        if settings.smt_only:
            return build(settings, data, folder, progress)
        from smt.verifier.training import build_with_verifier  # imports torch

        return write_manifest(folder, build_with_verifier(settings, data, folder, progress))
