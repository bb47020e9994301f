"""The way in: scores, bands and reasons for the edits of a text."""

from collections.abc import Sequence
from pathlib import Path

from edits.align import align
from edits.edit import Edit
from edits.languages import Language
from importance.bands import Band, Importance
from importance.model import Model, band, current_model
from importance.published import PublishedScorer
from importance.reasons import reason
from importance.signals import Measured, measure

UNCHANGED = Importance(0.0, Band.FORM_ONLY, "unchanged")

Sentences = Sequence[tuple[str, Sequence[Edit]]]


class Scorer:
    """The default method."""

    def __init__(self, language: Language, model: Model) -> None:
        self.language = language
        self.model = model
        self.version = model.version

    @classmethod
    def load(cls, language: Language, refits: Path | None = None) -> "Scorer":
        """Cheap: the encoder is loaded once a process, when it is first needed."""
        return cls(language, current_model(language, refits))

    def score(self, sentences: Sentences) -> list[list[Importance]]:
        """For each edit of each sentence, in the order given."""
        results = []
        for (_, edits), changes in zip(sentences, measure(sentences, self.language), strict=True):
            judged = {edit: self._judge(change, edit) for change in changes for edit in change.edits}
            results.append([judged.get(edit, UNCHANGED) for edit in edits])
        return results

    def score_edits(self, sentences: Sentences) -> list[list[float]]:
        return [[importance.score for importance in sentence] for sentence in self.score(sentences)]

    def score_pairs(self, pairs: Sequence[tuple[str, str]]) -> list[float]:
        """For all the differences within each pair together."""
        found = measure([(before, align(before, after, self.language)) for before, after in pairs], self.language)
        return [self.model.score(change.signals for change in changes) for changes in found]

    def _judge(self, change: Measured, edit: Edit) -> Importance:
        score = self.model.score([change.signals])
        return Importance(score, band(score), reason(change.signals, edit))


AnyScorer = Scorer | PublishedScorer


def load_method(language: Language, method: str = "default", refits: Path | None = None) -> AnyScorer:
    return Scorer.load(language, refits) if method == "default" else PublishedScorer(language, method)
