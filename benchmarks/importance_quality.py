"""How well each scorer orders graded edits, and what each signal adds.

    python -m benchmarks.importance_quality DATA [--published]

DATA holds en/importance-graded-dev.tsv, ja/importance-graded-dev.tsv and en/importance-realec-dev.tsv.
"""

import argparse
from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path

from edits.languages import Language, get_language
from importance.evaluation import evaluate_ranking
from importance.fitting import Example, examples, fit, outside_examples
from importance.graded import Graded, read_graded, shipped_graded
from importance.model import band, unfitted_model
from importance.pretrained import METHODS
from importance.scoring import Scorer, load_method

FOLDS = 5
SIZES = {"bias", "shift", "letters", "phrase"}
SIGNALS: dict[str, Callable[[str], bool]] = {
    "all signals": lambda name: True,
    "without shift": lambda name: name != "shift",
    "without letters": lambda name: name != "letters",
    "without phrase": lambda name: name != "phrase",
    "without error type": lambda name: not name.startswith("type "),
    "without contrasts": lambda name: name in SIZES or name.startswith("type "),
    "shift alone": lambda name: name in {"bias", "shift"},
}


def only(data: Sequence[Example], keep: Callable[[str], bool]) -> list[Example]:
    return [
        example._replace(changes=[{n: v for n, v in signals.items() if keep(n)} for signals in example.changes])
        for example in data
    ]


def cross_validate(tested: Sequence[Example], always: list[Example]) -> list[float]:
    """Each example is scored by a model that saw neither it nor anything else from its essay."""
    essays = sorted({example.grader for example in tested if example.grader is not None})
    folds = [(essays.index(e.grader) if e.grader is not None else number) % FOLDS for number, e in enumerate(tested)]
    models = [
        fit(always + [e for e, fold in zip(tested, folds, strict=True) if fold != held_out], unfitted_model())
        for held_out in range(FOLDS)
    ]
    return [models[fold].score(example.changes) for example, fold in zip(tested, folds, strict=True)]


def report(name: str, graded: Sequence[Graded], scores: Sequence[float], language: Language) -> None:
    (value, low, high), by_length, grades_by_length = evaluate_ranking(graded, scores, language)
    print(f"  {name:22} {value:.3f} [{low:.2f}, {high:.2f}]  length {by_length:+.2f} (grades {grades_by_length:+.2f})")


def report_bands(graded: Sequence[Graded], scores: Sequence[float]) -> None:
    apart = Counter(abs(band(score) - edit.grade) for edit, score in zip(graded, scores, strict=True))
    print(f"  band equals grade for {apart[0] / len(graded):.0%}, and is two away for {apart[2] / len(graded):.0%}")


def report_baselines(graded: Sequence[Graded], language: Language, published: bool) -> None:
    pairs = [(edit.before, edit.after) for edit in graded]
    without_rules = type(get_language("de" if language.spaced else "zh"))("und", "Any")
    report("unfitted, no rules", graded, Scorer(without_rules, unfitted_model()).score_pairs(pairs), language)
    for method in METHODS[1:] if published else ():
        report(method, graded, load_method(language, method).score_pairs(pairs), language)


def run(data: Path, language: Language, published: bool) -> None:
    dev, own = read_graded(data / language.code / "importance-graded-dev.tsv"), shipped_graded(language)
    realec = read_graded(data / "en" / "importance-realec-dev.tsv") if language.code == "en" else []
    tested, ours, theirs = examples(dev, language), examples(own, language), outside_examples(realec, language)

    print(f"{language.code}/importance-graded-dev")
    for name, keep in SIGNALS.items():
        model = fit(only(ours + theirs, keep), unfitted_model())
        scores = [model.score(example.changes) for example in only(tested, keep)]
        report(name, dev, scores, language)
        if name == "all signals":
            report_bands(dev, scores)
    report_baselines(dev, language, published)

    print(f"{language.code}, the {len(own)} shipped edits, cross-validated")
    report("all signals", own, scores := cross_validate(ours, theirs), language)
    report_bands(own, scores)

    if realec:
        print("en/importance-realec-dev, cross-validated by essay")
        for name, keep in SIGNALS.items():
            report(name, realec, cross_validate(only(theirs, keep), only(ours, keep)), language)
        report_baselines(realec, language, published)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--published", action="store_true", help="the published methods too, which takes minutes")
    arguments = parser.parse_args()
    for code in ("en", "ja"):
        run(arguments.data, get_language(code), arguments.published)
