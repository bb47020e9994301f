"""The way in: scores, bands and reasons for the edits of a text."""

from collections.abc import Sequence
from pathlib import Path

import torch
from transformers import AutoModel

from edits.edit import Edit, apply_edits
from edits.languages import Language
from edits.neural import device, load_model, load_tokenizer
from importance.bands import Band, Importance
from importance.pretrained import SENTENCE_ENCODER


class Scorer:
    version = "embedding-1"

    def __init__(self, language: Language) -> None:
        self.language = language
        self.tokenizer = load_tokenizer(SENTENCE_ENCODER)
        self.model = load_model(SENTENCE_ENCODER, AutoModel, torch.float32)

    @classmethod
    def load(cls, language: Language, method: str = "default", refits: Path | None = None) -> "Scorer":
        return cls(language)

    def score(self, sentences: Sequence[tuple[str, Sequence[Edit]]]) -> list[list[Importance]]:
        return [[self._score(text, edits, edit) for edit in edits] for text, edits in sentences]

    def _score(self, text: str, edits: Sequence[Edit], edit: Edit) -> Importance:
        others = [other for other in edits if not other.overlaps(edit)]
        sides = [apply_edits(text, others), apply_edits(text, [*others, edit])]
        batch = self.tokenizer(sides, padding=True, truncation=True, return_tensors="pt").to(device())
        vectors = (self.model(**batch).last_hidden_state * batch.attention_mask[..., None]).sum(1)
        shift = max(0.0, 1 - float(torch.cosine_similarity(*vectors, dim=0))) * batch.input_ids.shape[1] ** 1.5
        score = shift / (shift + 2)
        return Importance(score, Band(min(int(3 * score), 2)), "rewording")
