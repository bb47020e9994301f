import json
from argparse import ArgumentParser
from pathlib import Path
from typing import TYPE_CHECKING, Any

from django.conf import settings

from corrections.management.base import LibraryCommand
from corrections.management.corrector_arguments import LANGUAGE_HELP, load_corrector, read_references
from edits.errors import InputError
from edits.files import file_name, read_lines
from edits.languages import Language, get_language
from edits.m2 import is_m2, read_m2
from edits.metrics import compare, evaluate
from edits.metrics.report import difference_table, score_tables, with_interval
from importance.evaluation import evaluate_ranking
from importance.graded import read_graded
from importance.pretrained import METHODS
from smt.lines import corrected_lines

if TYPE_CHECKING:
    from importance.scoring import AnyScorer

UNCHANGED = "unchanged input"


class Command(LibraryCommand):
    help = "Scores models or their output against references, with 95 percent intervals. Two systems are also compared."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("file", nargs="?", type=Path, help="sentence⇥reference⇥… lines, or a .m2 file (default: standard input)")
        add("--lang", required=True, help=LANGUAGE_HELP)
        add("--model", action="append", default=[], metavar="starter|DIR", help="default, with no --output: starter")
        add("--output", action="append", default=[], type=Path, metavar="FILE", help="a line per sentence, or .m2")
        add("--smt-only", action="store_true", help="run the models with no verifier")
        add("--weighted", action="store_true", help="also weight the edits by their importance")
        add("--format", choices=["text", "json"], default="text")
        add = parser.add_argument_group("scoring a ranking by importance instead").add_argument
        add("--graded", type=Path, metavar="FILE", help="before⇥after⇥grade⇥group lines")
        add("--method", choices=METHODS, default="default", help="the importance method")
        add("--scores", type=Path, metavar="FILE", help="another scorer's numbers, one a line")

    def handle(self, *args: Any, **options: Any) -> None:
        language = get_language(options["lang"])
        figures, text = (score_ranking if options["graded"] else score_corrections)(options, language)
        self.stdout.write(json.dumps(named(figures), ensure_ascii=False) if options["format"] == "json" else text)


def score_corrections(options: dict[str, Any], language: Language) -> tuple[dict[str, Any], str]:
    rows = read_references(options["file"], language)
    if not rows:
        raise InputError(f"{file_name(options['file'])} has no sentences.")
    sources = [row[0] for row in rows]
    outputs = {str(path): read_output(path, len(rows), language) for path in options["output"]}
    for model in options["model"] or ([] if outputs else ["starter"]):
        outputs[model] = list(corrected_lines(load_corrector(model, language, options["smt_only"]), sources))

    systems = {UNCHANGED: sources, **outputs}
    scores = {system: evaluate(rows, lines, language) for system, lines in systems.items()}
    if options["weighted"]:
        from importance.weighted import weighted_scores  # imports torch

        scorer = load_scorer(language, options["method"])
        scores = {system: scores[system] | weighted_scores(rows, lines, scorer) for system, lines in systems.items()}
    figures: dict[str, Any] = {"sentences": len(rows), "systems": scores}
    text = f"{len(rows):,} sentences, with 95% bootstrap intervals\n\n{score_tables(scores)}"
    if len(outputs) == 2:
        first, second = outputs
        figures["difference"] = compare(rows, outputs[first], outputs[second], language)
        text += f"\n\n{second} less {first}, by a paired bootstrap test\n\n{difference_table(figures['difference'])}"
    return figures, text


def read_output(path: Path, expected: int, language: Language) -> list[str]:
    lines = [row[1] for row in read_m2(path, language)] if is_m2(path) else read_lines(path)
    if len(lines) != expected:
        raise InputError(f"{path} has {len(lines)} sentences, but the references have {expected}.")
    return lines


def score_ranking(options: dict[str, Any], language: Language) -> tuple[dict[str, Any], str]:
    graded = read_graded(options["graded"])
    if options["scores"]:
        scores = read_numbers(options["scores"])
    else:
        scores = load_scorer(language, options["method"]).score_pairs([edit[:2] for edit in graded])
    ranking = evaluate_ranking(graded, scores, language)
    return ranking._asdict(), (
        f"Pairs put in order: {with_interval(ranking.pairwise)}, where 0.5 is chance\n"
        f"Rank correlation with sentence length: {ranking.score_by_length:+.2f} "
        f"(the grades' own: {ranking.grade_by_length:+.2f})"
    )


def read_numbers(path: Path) -> list[float]:
    numbers = []
    for number, line in enumerate(read_lines(path), start=1):
        try:
            numbers.append(float(line))
        except ValueError:
            raise InputError(f"{path}, line {number}: not a number.") from None
    return numbers


def load_scorer(language: Language, method: str) -> "AnyScorer":
    from importance.scoring import load_method  # imports torch

    return load_method(language, method, settings.REFITS_DIR)


def named(value: Any) -> Any:
    """JSON would make lists of the named tuples."""
    if isinstance(value, dict):
        return {key: named(item) for key, item in value.items()}
    return value._asdict() if hasattr(value, "_asdict") else value
