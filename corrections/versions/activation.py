"""Which version corrects diaries. A worker asks for each diary, so a change needs no restart."""

import shutil
from functools import partial
from pathlib import Path

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from corrections.models import ModelVersion
from edits.errors import InputError
from smt.folder import check_folder


def active_version(language: str) -> ModelVersion | None:
    return ModelVersion.objects.stacked(language).first()


def check_usable(version: ModelVersion) -> None:
    if version.withdrawn:
        raise InputError(_("%(model)s learnt from text that a learner has since taken back.") % {"model": version})
    if not version.ready:
        raise InputError(_("%(model)s is not ready.") % {"model": version})
    check_folder(version.folder, version.language)


@transaction.atomic
def activate(version: ModelVersion, even_if_worse: bool = False) -> None:
    version = ModelVersion.objects.select_for_update().get(pk=version.pk)  # a withdrawal waits, or has happened
    check_usable(version)
    if version.verdict == "worse" and not even_if_worse:
        raise InputError(_("%(model)s measured worse, so it was not activated.") % {"model": version})
    ModelVersion.objects.filter(pk=version.pk).update(activated_at=timezone.now())
    retire_withdrawn(version.language)


@transaction.atomic
def roll_back(version: ModelVersion) -> None:
    """Returns to what was active before it. Asking twice goes no further back."""
    ModelVersion.objects.filter(pk=version.pk).update(activated_at=None)
    retire_withdrawn(version.language)


def retire_withdrawn(language: str) -> None:
    """Erases the versions that hold withdrawn text, except one that serves until its rebuild is done."""
    retired = ModelVersion.objects.filter(language=language, withdrawn=True)
    if active := active_version(language):
        retired = retired.exclude(pk=active.pk)
    for version in retired:
        transaction.on_commit(partial(erase, version.folder))
    retired.update(activated_at=None)


@transaction.atomic
def delete_version(version: ModelVersion) -> None:
    if version == active_version(version.language):
        raise InputError(_("%(model)s is active: roll it back first.") % {"model": version})
    if version.busy:
        raise InputError(_("%(model)s is being worked on: cancel that first.") % {"model": version})
    transaction.on_commit(partial(erase, version.folder))
    version.delete()


def erase(folder: Path) -> None:
    """With whatever a killed training left of it."""
    for each in [folder, *folder.parent.glob(f".{folder.name}-unfinished-*")]:
        shutil.rmtree(each, ignore_errors=True)
