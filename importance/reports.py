"""The scores of sentence pairs, as the `importance` command prints them."""

import json
from collections.abc import Iterator, Sequence
from typing import Any

from edits.align import align
from edits.edit import Edit
from edits.error_types import classify, with_operation
from importance.bands import BAND_NAMES, REASONS
from importance.scoring import AnyScorer, Scorer

Pairs = Sequence[tuple[str, str]]


def numbers(pairs: Pairs, scorer: AnyScorer) -> Iterator[str]:
    return (f"{score:.6f}" for score in scorer.score_pairs(pairs))


def json_lines(pairs: Pairs, scorer: AnyScorer) -> Iterator[str]:
    sentences = [(before, align(before, after, scorer.language)) for before, after in pairs]
    for (before, after), score, (_, edits), verdicts in zip(
        pairs, scorer.score_pairs(pairs), sentences, _verdicts(sentences, scorer), strict=True
    ):
        described = [
            {
                "start": edit.start,
                "end": edit.end,
                "original": edit.original(before),
                "replacement": edit.replacement,
                "type": with_operation(classify(before, edit, scorer.language), edit),
                **verdict,
            }
            for edit, verdict in zip(edits, verdicts, strict=True)
        ]
        line = {"before": before, "after": after, "score": round(score, 6), "edits": described}
        yield json.dumps(line, ensure_ascii=False)


def _verdicts(sentences: Sequence[tuple[str, Sequence[Edit]]], scorer: AnyScorer) -> list[list[dict[str, Any]]]:
    """The published methods give a score and nothing else."""
    if not isinstance(scorer, Scorer):
        return [[{"score": round(score, 6)} for score in scores] for scores in scorer.score_edits(sentences)]
    return [
        [
            {"score": round(score, 6), "band": BAND_NAMES[band]["en"].lower(), "reason": REASONS[reason]["en"]}
            for score, band, reason in sentence
        ]
        for sentence in scorer.score(sentences)
    ]


def extremes(pairs: Pairs, scorer: AnyScorer, count: int) -> Iterator[str]:
    """The highest-scoring edits and the lowest, each marked in its sentence."""
    sentences = [(before, align(before, after, scorer.language)) for before, after in pairs]
    scored = [
        (score, text, edit)
        for (text, edits), scores in zip(sentences, scorer.score_edits(sentences), strict=True)
        for edit, score in zip(edits, scores, strict=True)
    ]
    scored.sort(reverse=True)
    for title, chosen in {"Most important": scored[:count], "Least important": scored[count:][-count:]}.items():
        yield f"# {title}, of {len(scored)} edits"
        for score, text, edit in chosen:
            yield f"{score:.3f}\t{text[: edit.start]}[{edit.original(text)}→{edit.replacement}]{text[edit.end :]}"
