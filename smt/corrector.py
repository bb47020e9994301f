"""The corrector: translation proposes edits and, if the model has one, the verifier decides."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from edits.align import align
from edits.error_types import classify
from edits.languages import Language
from smt.suggestion import CONFIDENT, Suggestion
from smt.translator import Translator
from smt.verifier import has_verifier

if TYPE_CHECKING:
    from smt.verifier.model import Verifier


@dataclass
class Corrector:
    translator: Translator
    verifier: "Verifier | None" = None

    @classmethod
    def load(cls, folder: Path, smt_only: bool = False) -> "Corrector":
        translator = Translator.load(folder)
        if smt_only or not has_verifier(folder):
            return cls(translator)
        from smt.verifier.model import Verifier  # imports torch

        return cls(translator, Verifier.load(folder, translator.language))

    @property
    def language(self) -> Language:
        return self.translator.language

    def correct(self, sentences: Sequence[str]) -> list[list[Suggestion]]:
        """Each sentence's suggestions, in order and never overlapping. Neighbouring sentences are context."""
        if self.verifier is None:
            return [self._decoded(sentence) for sentence in sentences]
        from smt.verifier.passes import suggest  # imports torch

        return suggest(sentences, self.translator, self.verifier)

    def _decoded(self, sentence: str) -> list[Suggestion]:
        """The decoder has no calibrated confidence, so each of its edits gets the least that is still shown."""
        edits = align(sentence, self.translator.translate(sentence), self.language)
        return [Suggestion(edit, CONFIDENT, classify(sentence, edit, self.language)) for edit in edits]
