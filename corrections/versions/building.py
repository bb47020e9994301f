"""Training a version, and noting whose text it holds."""

from dataclasses import asdict, fields
from typing import Any

from django.db import transaction

from corrections.corpus.school import shared_diaries
from corrections.corpus.training_data import MOST_PAIRS, stored_training_data
from corrections.models import Diary, ModelVersion, Revision
from corrections.versions.activation import erase
from edits.errors import InputError
from smt.folder import has_starter, starter_folder
from smt.settings import Progress, Settings, TrainingData

WITHDRAWN = "A learner took their text back during training: train again."


def options_of(settings: Settings) -> dict[str, Any]:
    """What a version keeps of its settings, so that it can be rebuilt. Paths would not outlive a move."""
    left_out = {"language", "base", "arpa", "checkpoint"}
    plain = {name: value for name, value in asdict(settings).items() if name not in left_out}
    return plain | {"on_starter": settings.base is not None}


def settings_of(version: ModelVersion) -> Settings:
    known = {each.name: version.options[each.name] for each in fields(Settings) if each.name in version.options}
    on_starter = version.options.get("on_starter", True) and has_starter(version.language)
    return Settings(version.language, base=starter_folder(version.language) if on_starter else None, **known)


def build_from_corpus(version: ModelVersion, progress: Progress) -> None:
    data = stored_training_data(version.language, version.options.get("most_pairs", MOST_PAIRS), progress)
    build(version, settings_of(version), data, progress)


def build(version: ModelVersion, settings: Settings, data: TrainingData, progress: Progress) -> None:
    from smt.training import train  # imports the engines

    _note_diaries(version, settings, data)
    erase(version.folder)
    try:
        train(settings, data, version.folder, progress)
    except InputError:
        version.refresh_from_db()
        if not version.withdrawn:  # or else the withdrawal has erased the folder under it
            raise
    if not ModelVersion.objects.filter(pk=version.pk, withdrawn=False).update(ready=True):
        erase(version.folder)
        raise InputError(WITHDRAWN)
    version.ready = True


@transaction.atomic
def _note_diaries(version: ModelVersion, settings: Settings, data: TrainingData) -> None:
    """Before training, so that a withdrawal at any later moment finds the version."""
    writers = ({pair.writer for pair in data.pairs} | {verdict.writer for verdict in data.verdicts}) - {None}
    sent = shared_diaries(version.language).filter(revisions__stage=Revision.Stage.SENT)
    used = [(pk, str(learner)) for pk, learner in sent.values_list("pk", "learner") if str(learner) in writers]
    if writers - {writer for _, writer in used}:
        raise InputError(WITHDRAWN)
    version.diaries.set({pk for pk, _ in used})
    for other in ModelVersion.objects.filter(language=version.language):
        if settings.base and other.folder.resolve() == settings.base.resolve():
            if other.withdrawn:
                raise InputError(f"{other} learnt from text that has been taken back, so nothing may build on it.")
            version.diaries.add(*Diary.objects.filter(model_versions=other))
    ModelVersion.objects.filter(pk=version.pk).update(withdrawn=False)  # an earlier try may have been withdrawn
