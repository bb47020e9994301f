"""The pretrained models that scoring needs. Needs no torch."""

from edits.languages import Language

METHODS = ["default", "sentence", "word", "neighbours"]
SENTENCE_ENCODER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"


def pretrained_models(language: Language) -> list[str]:
    """What the default method needs. The published methods fetch their BERT when they are first used."""
    return [SENTENCE_ENCODER]


def published_encoder(language: Language) -> str:
    return "google-bert/bert-base-uncased" if language.code == "en" else "google-bert/bert-base-multilingual-cased"
