"""Judges candidate edits: a tagger finds suspect places, and small networks weigh the evidence for each edit."""

from pathlib import Path

from edits.languages import Language

SETTINGS_FILE = "verifier.json"
WEIGHTS_FILE = "verifier.safetensors"


def has_verifier(folder: Path) -> bool:
    return (folder / SETTINGS_FILE).exists() or (folder / WEIGHTS_FILE).exists()


def pretrained_models(language: Language) -> list[str]:
    return [name for name in (language.encoder, language.causal_model) if name]
