"""A corrector's precision, recall and F with each edit counted by its importance (Nagata and Takamura's second use)."""

from collections.abc import Sequence

import numpy as np

from edits.align import align
from edits.edit import Edit
from edits.errors import InputError
from edits.metrics import Rows, Score
from edits.metrics.bootstrap import RESAMPLES
from edits.metrics.measures import f_score, ratio
from importance.scoring import AnyScorer

Weights = dict[Edit, float]


def weighted_scores(rows: Rows, outputs: Sequence[str], scorer: AnyScorer) -> dict[str, Score]:
    """A right edit and a missed one weigh what they do in the reference; a wrong one, how far it moves the meaning."""
    if not rows or len(outputs) != len(rows):
        raise InputError(f"The output has {len(outputs)} lines for {len(rows)} sentences.")
    pairs = [(row[0], target) for row, output in zip(rows, outputs, strict=True) for target in (output, *row[1:])]
    weights = iter(_weights(pairs, scorer))
    counts = np.array([_counts(next(weights), [next(weights) for _ in row[1:]]) for row in rows])
    random = np.random.default_rng(0)
    totals = np.array([counts.sum(0), *(random.choice(counts, len(counts)).sum(0) for _ in range(RESAMPLES))])
    measures = {"precision": ratio(totals), "recall": ratio(totals, bottom=2), "f0.5": f_score(totals)}
    return {
        f"weighted_{name}": Score(float(values[0]), *np.percentile(values[1:], [2.5, 97.5]).tolist())
        for name, values in measures.items()
    }


def _weights(pairs: Sequence[tuple[str, str]], scorer: AnyScorer) -> list[Weights]:
    """Spacing is no error here, as in the unweighted scores."""
    language = scorer.language
    separator = " " if language.spaced else ""
    spaced = [[separator.join(language.tokens(text.replace("’", "'"))) for text in pair] for pair in pairs]
    sentences = [(source, align(source, target, language)) for source, target in spaced]
    return [
        dict(zip(edits, scores, strict=True))
        for (_, edits), scores in zip(sentences, scorer.score_edits(sentences), strict=True)
    ]


def _counts(made: Weights, references: Sequence[Weights]) -> tuple[float, float, float]:
    """Right, proposed and wanted, against the reference that shares most and then asks for least."""
    wanted = max(references, key=lambda reference: (len(made.keys() & reference), -len(reference)))
    right = sum(weight for edit, weight in wanted.items() if edit in made)
    wrong = sum(weight for edit, weight in made.items() if edit not in wanted)
    return right, right + wrong, sum(wanted.values())
