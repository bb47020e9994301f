"""The one way in to training, for the command and for the admin's pages."""

from pathlib import Path

from smt.building import build
from smt.folder import Manifest, Source, building, write_manifest
from smt.settings import Progress, Settings, TrainingData, silent

__all__ = ["Progress", "Settings", "Source", "TrainingData", "train"]


def train(settings: Settings, data: TrainingData, out: Path, progress: Progress = silent) -> Manifest:
    """Makes `out` a whole model, or leaves it as it was. Whatever `progress` raises cancels the work."""
    with building(out) as folder:
        manifest = build(settings, data, folder, progress)
        return write_manifest(folder, manifest)
