"""A model as one zip file, to take to another school."""

import shutil
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO
from zipfile import ZipFile

from django.conf import settings
from django.db import transaction

from corrections.corpus.exporting import terms
from corrections.engines import load_corrector
from corrections.models import ModelVersion
from corrections.versions.activation import erase
from edits.corpora.archives import DAMAGE, MAX_FILES, check_size
from edits.errors import InputError
from edits.languages import get_language
from smt.folder import MANIFEST, check_folder, read_manifest


def write_archive(version: ModelVersion, stream: IO[bytes]) -> None:
    """Of a version that has passed `check_usable`."""
    manifest = read_manifest(version.folder)
    with ZipFile(stream, "w", strict_timestamps=False) as archive:  # the large files are compressed already
        archive.writestr("TERMS.txt", terms(manifest.data))
        for name in [MANIFEST, *manifest.files]:
            archive.write(version.folder / name, name)


def read_archive(stream: IO[bytes], name: str) -> ModelVersion:
    """A version whose files match their checksums. It is ready once `try_out` has passed it."""
    settings.MODELS_DIR.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(prefix=".unpacking-", dir=settings.MODELS_DIR) as scratch:
        folder = _unpack(stream, name, Path(scratch))
        try:
            manifest = check_folder(folder)
        except InputError as error:
            raise InputError(str(error).replace(str(folder), name)) from error
        for path in list(folder.rglob("*")):
            if path.is_file() and path.relative_to(folder).as_posix() not in {MANIFEST, *manifest.files}:
                path.unlink()
        with transaction.atomic():
            version = ModelVersion.objects.create(language=get_language(manifest.language).code, note=name[:200])
            erase(version.folder)
            shutil.move(folder, version.folder)
    return version


def _unpack(stream: IO[bytes], name: str, scratch: Path) -> Path:
    not_a_model = f"{name} is not a model archive. Expected a zip file with a {MANIFEST}, as Akapen exports."
    try:
        with ZipFile(stream) as archive:
            members = archive.infolist()
            check_size(sum(member.file_size for member in members), name)
            if len(members) > MAX_FILES or not any(Path(member.filename).name == MANIFEST for member in members):
                raise InputError(not_a_model)
            archive.extractall(scratch / "model")  # which writes no links, and nothing outside the folder
    except (*DAMAGE, RuntimeError) as error:
        raise InputError(not_a_model) from error
    return min(scratch.rglob(MANIFEST), key=lambda path: len(path.parts)).parent


def try_out(version: ModelVersion) -> None:
    """Checksums show only that the files are as their maker left them."""
    try:
        load_corrector(version.folder).correct(["This is a test.", "これはテストです。"])
    except (ValueError, LookupError, TypeError, RuntimeError, *DAMAGE) as error:
        raise InputError(f"{version.note} holds a model that does not work: {error}") from error
    version.ready = True
    version.save(update_fields=["ready"])
