"""What each stage of a corrector adds, how well its confidence is calibrated, and its scores by error type.

    python -m benchmarks.corrector_quality LANG FILE... [--model DIR] [--stages]

Each FILE has a sentence and its corrections on each line, with tabs between.
"""

import argparse
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from corrections.management.corrector_arguments import load_corrector, read_references
from edits.align import align
from edits.edit import Edit, apply_edits
from edits.error_types import classify
from edits.grammars import get_grammar
from edits.languages import get_language
from edits.metrics import Rows, evaluate
from smt.corrector import Corrector
from smt.lines import applied, line_suggestions
from smt.verifier.features import surroundings
from smt.verifier.passes import SENTENCES_AT_ONCE

COMMON_TYPES = 12


def apart(sentence: str, edits: Sequence[Edit]) -> str:
    chosen: list[Edit] = []
    for edit in edits:
        if not any(map(edit.overlaps, chosen)):
            chosen.append(edit)
    return apply_edits(sentence, chosen)


def stages(corrector: Corrector, rows: Rows) -> Iterator[dict[str, str]]:
    """For each row, the output of each stage on its own. The oracle picks the candidates that a reference has."""
    verifier, language, sources = corrector.verifier, corrector.language, [row[0] for row in rows]
    for first in range(0, len(rows), SENTENCES_AT_ONCE):
        batch = range(first, min(first + SENTENCES_AT_ONCE, len(rows)))
        contexts = [surroundings(sources, i, get_grammar(language)) for i in batch]
        everything = verifier.candidates([sources[i] for i in batch], contexts, corrector.translator)
        shortlists = verifier.shortlist(everything)
        odds = [verifier.judge.log_odds([each.features for each in group]) for group in shortlists]
        for i, candidates, shortlist, judged in zip(batch, everything, shortlists, odds, strict=True):
            source, *references = rows[i]
            offered = {each.edit for each in candidates}
            found = max(([e for e in align(source, text, language) if e in offered] for text in references), key=len)
            ranked = sorted(zip(judged, (each.edit for each in shortlist), strict=True), reverse=True)
            yield {
                "decoder alone": corrector.translator.translate(source),
                "tagger and gate": apart(source, [each.edit for each in shortlist if each.log_odds > 0]),
                "and judge": apart(source, [edit for log_odds, edit in ranked if log_odds > 0]),
                "oracle": apart(source, found),
            }


def report(corrector: Corrector, path: Path, with_stages: bool) -> None:
    language = corrector.language
    rows = read_references(path, language)
    suggestions = list(line_suggestions(corrector, [row[0] for row in rows]))
    outputs = {"product": [applied(row[0], found) for row, found in zip(rows, suggestions, strict=True)]}
    for staged in stages(corrector, rows) if with_stages else ():
        for name, output in staged.items():
            outputs.setdefault(name, []).append(output)
    print(f"{path.name}: {len(rows)} sentences")
    for name, output in outputs.items():
        scores = evaluate(rows, output, language, ["precision", "recall", "f0.5", "false_alarms"])
        interval = f"({scores['f0.5'].low:.2f} to {scores['f0.5'].high:.2f})"
        print(f"  {name:16}", *(f"{measure} {score.value:.3f} " for measure, score in scores.items()), interval)

    shown, right, wanted = Counter(), Counter(), Counter()
    for (source, *references), found in zip(rows, suggestions, strict=True):
        gold = [align(source, reference, language) for reference in references]
        wanted.update(classify(source, edit, language) for edit in gold[0])
        correct = {edit.apply(source) for edits in gold for edit in edits}
        for suggestion in found:
            keys = [round(suggestion.confidence, 1), *([] if suggestion.doubtful else [suggestion.error_type])]
            shown.update(keys)
            right.update(keys if suggestion.edit.apply(source) in correct else [])
    levels = sorted(key for key in shown if isinstance(key, float))
    print("  right, by confidence:", *(f"{level}: {right[level]}/{shown[level]} " for level in levels))
    for code, count in wanted.most_common(COMMON_TYPES):
        print(f"  {code:12} {right[code]} right of {shown[code]} shown; {count} wanted")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("lang")
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--model", default="starter")
    parser.add_argument("--stages", action="store_true")
    arguments = parser.parse_args()
    loaded = load_corrector(arguments.model, get_language(arguments.lang), smt_only=False)
    for file in arguments.files:
        report(loaded, file, arguments.stages)
