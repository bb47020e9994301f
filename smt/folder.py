"""A model is a folder of plain data, described by its manifest."""

import hashlib
import json
import math
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from edits.errors import InputError

FORMAT = 1
MANIFEST = "manifest.json"
STARTERS = Path(__file__).parent / "starters"


@dataclass(frozen=True)
class Source:
    """Something that a model was trained on."""

    name: str
    licence: str = "not stated"
    lines: int = 0


@dataclass(frozen=True)
class Manifest:
    language: str
    unit: str
    tables: list[str]  # file names, a base's before the model's own
    language_models: list[str]
    weights: dict[str, float] = field(default_factory=dict)
    data: list[Source] = field(default_factory=list)
    settings: dict[str, Any] = field(default_factory=dict)
    scores: dict[str, float] = field(default_factory=dict)  # on the tuning set, so on the high side
    files: dict[str, str] = field(default_factory=dict)  # SHA-256 by path
    format: int = FORMAT


def has_starter(code: str) -> bool:
    return (STARTERS / code / MANIFEST).is_file()


def starter_folder(code: str) -> Path:
    if not has_starter(code):
        raise InputError(f"There is no starter model for {code!r}: train one from pairs and name its folder.")
    return STARTERS / code


def damaged(folder: Path, reason: str) -> InputError:
    return InputError(f"The model in {folder} is damaged: {reason}.")


def read_manifest(folder: Path, language: str | None = None) -> Manifest:
    """With `language`, a model for any other is refused."""
    try:
        fields = json.loads((folder / MANIFEST).read_bytes())
        if fields["format"] > FORMAT:
            raise InputError(f"The model in {folder} has the newer format {fields['format']}: update Akapen to use it.")
        manifest = Manifest(**fields | {"data": [Source(**source) for source in fields["data"]]})
        sound = (
            isinstance(manifest.language, str)
            and manifest.tables
            and manifest.language_models
            and manifest.files.keys() >= {*manifest.tables, *manifest.language_models}
            and all((folder / name).resolve().is_relative_to(folder.resolve()) for name in manifest.files)
            and all(map(math.isfinite, [*manifest.weights.values(), *manifest.scores.values()]))
        )
    except OSError as error:
        raise InputError(f"{folder} is not a model folder: cannot read its {MANIFEST}.") from error
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError):
        sound = False
    if not sound:
        raise damaged(folder, f"its {MANIFEST} is malformed")
    if language not in {None, manifest.language}:
        raise InputError(f"The model in {folder} is for {manifest.language!r}, not {language!r}.")
    return manifest


def check_folder(folder: Path, language: str | None = None) -> Manifest:
    """The manifest, once every file is known to be as it was written."""
    manifest = read_manifest(folder, language)
    for name, recorded in manifest.files.items():
        if not (folder / name).is_file():
            raise damaged(folder, f"{name} is missing")
        if checksum(folder / name) != recorded:
            raise damaged(folder, f"{name} has changed since it was written")
    return manifest


def write_manifest(folder: Path, manifest: Manifest) -> Manifest:
    """Lists every file that is now in the folder."""
    manifest = replace(manifest, files={name: checksum(folder / name) for name in _file_names(folder)})
    (folder / MANIFEST).write_text(json.dumps(asdict(manifest), ensure_ascii=False, indent=1) + "\n", encoding="utf-8")
    return manifest


@contextmanager
def building(out: Path) -> Iterator[Path]:
    """A folder that becomes `out` if the block ends well. An earlier model there is replaced only then."""
    out = out.resolve()
    try:
        if out.exists() and not _replaceable(out):
            raise InputError(f"{out} holds something other than a model: name a new or empty folder.")
        out.parent.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(prefix=f".{out.name}-unfinished-", dir=out.parent) as scratch:
            new, earlier = Path(scratch, "new"), Path(scratch, "earlier")
            new.mkdir()
            yield new
            try:
                if out.exists():
                    out.rename(earlier)
                new.rename(out)
            finally:
                if earlier.exists() and not out.exists():
                    shutil.move(earlier, out)
    except OSError as error:
        raise InputError(f"Cannot write the model to {out}: {error.strerror or error}.") from error


def _replaceable(folder: Path) -> bool:
    if not (folder / MANIFEST).is_file():
        return folder.is_dir() and not any(folder.iterdir())
    return set(_file_names(folder)) <= read_manifest(folder).files.keys()


def _file_names(folder: Path) -> list[str]:
    paths = (path for path in folder.rglob("*") if path.is_file() and path != folder / MANIFEST)
    return sorted(path.relative_to(folder).as_posix() for path in paths)


def checksum(path: Path) -> str:
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()
