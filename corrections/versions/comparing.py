"""A version beside a rival, on text by writers that neither was trained on."""

import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from django.conf import settings
from django.db import transaction

from corrections.corpus.school import shared_diaries
from corrections.corpus.training_data import HeldOutText, held_out_texts
from corrections.engines import load_corrector
from corrections.models import ComparedSentence, ModelVersion
from corrections.models.versions import folder_and_label
from edits.edit import apply_edits
from edits.languages import Language, get_language
from edits.metrics import Rows, compare, evaluate
from smt.settings import Progress

MEASURES = ["f0.5", "precision", "recall", "false_alarms"]
MOST_DIFFERENCES = 200


class Run(NamedTuple):
    outputs: list[str]
    speed: float | None  # sentences a second


def compare_with(version: ModelVersion, rival: ModelVersion | None, progress: Progress) -> None:
    """No rival means the starter, or else leaving the text as it is. Too little text gives a comparison of nothing."""
    language = get_language(version.language)
    texts = held_out_texts(language.code)
    rows = [row for text in texts for row in text.rows]
    rival_folder, rival_label = folder_and_label(rival, language.code) or (None, "")
    comparison: dict[str, Any] = {"rival": rival_label, "sentences": len(rows)}
    differences = []
    if rows:
        theirs = _run(rival_folder, texts, f"Correcting held-out text with {rival_label}", progress)
        ours = _run(version.folder, texts, f"Correcting held-out text with {version}", progress)
        progress("Scoring both", 0, 1)
        comparison |= {
            "theirs": _figures(rows, theirs, language),
            "ours": _figures(rows, ours, language),
            "gain": compare(rows, theirs.outputs, ours.outputs, language, ["f0.5"])["f0.5"]._asdict(),
        }
        diaries = [text.diary_id for text in texts for _ in text.rows]
        differences = [
            ComparedSentence(
                version=version, diary_id=diary, source=row[0], reference=row[1], rival_output=before, output=after
            )
            for diary, row, before, after in zip(diaries, rows, theirs.outputs, ours.outputs, strict=True)
            if before != after
        ]
    _store(version, comparison | {"differing": len(differences)}, differences[:MOST_DIFFERENCES])


def _run(folder: Path | None, texts: Sequence[HeldOutText], step: str, progress: Progress) -> Run:
    if not folder:
        return Run([row[0] for text in texts for row in text.rows], None)
    corrector = load_corrector(folder)
    corrector.correct([texts[0].rows[0][0]])  # loading is not part of its speed
    outputs, seconds = [], 0.0
    for done, text in enumerate(texts):
        progress(step, done, len(texts))
        sentences = [row[0] for row in text.rows]
        started = time.perf_counter()
        suggested = corrector.correct(sentences)
        seconds += time.perf_counter() - started
        for sentence, suggestions in zip(sentences, suggested, strict=True):
            outputs.append(apply_edits(sentence, [each.edit for each in suggestions if not each.doubtful]))
    return Run(outputs, len(outputs) / seconds)


def _figures(rows: Rows, run: Run, language: Language) -> dict[str, Any]:
    from importance.scoring import Scorer  # imports torch
    from importance.weighted import weighted_scores

    scores = evaluate(rows, run.outputs, language, MEASURES)
    scores |= weighted_scores(rows, run.outputs, Scorer.load(language, refits=settings.REFITS_DIR))
    return {name: score._asdict() for name, score in scores.items()} | {"speed": run.speed}


@transaction.atomic
def _store(version: ModelVersion, comparison: dict[str, Any], differences: list[ComparedSentence]) -> None:
    version.comparison = comparison
    version.save(update_fields=["comparison"])
    version.differences.all().delete()
    shared = {None, *shared_diaries(version.language).values_list("pk", flat=True)}  # some may have left meanwhile
    ComparedSentence.objects.bulk_create(each for each in differences if each.diary_id in shared)
