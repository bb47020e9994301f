"""Finding pretrained models on disk, and downloading those that are missing. Needs no torch."""

import os
from pathlib import Path

from huggingface_hub import snapshot_download, try_to_load_from_cache

from edits.errors import InputError

FOLDER_VARIABLE = "AKAPEN_PRETRAINED_DIR"
WEIGHTS = "model.safetensors"
FILES = ["config.json", "tokenizer.json", "tokenizer_config.json", WEIGHTS]


def model_folder(name: str) -> Path:
    """The admin's own copy of a model if there is one, else the cached one, else a fresh download."""
    if FOLDER_VARIABLE in os.environ and (supplied := Path(os.environ[FOLDER_VARIABLE], name)).is_dir():
        return supplied
    try:
        return _cached(name) or Path(snapshot_download(name, allow_patterns=FILES))
    except Exception as error:  # the hub's client raises its own, its HTTP library's and the system's errors
        raise unavailable(name, error) from error


def unavailable(name: str, cause: Exception) -> InputError:
    return InputError(
        f"The pretrained model {name} cannot be had ({type(cause).__name__}). Connect to huggingface.co once, or "
        f"put its files in a folder DIR/{name} and set {FOLDER_VARIABLE}=DIR."
    )


def _cached(name: str) -> Path | None:
    paths = [try_to_load_from_cache(name, file) for file in FILES]
    return Path(str(paths[0])).parent if all(isinstance(path, str) for path in paths) else None
