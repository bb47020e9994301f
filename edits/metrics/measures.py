"""Each measure is a few counts for a sentence and a formula over their totals, so resampling and tuning are cheap."""

from collections import Counter
from collections.abc import Callable, Sequence, Set
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from rapidfuzz.distance import LCSseq

from edits.align import align
from edits.languages import Language

Array = NDArray[Any]
Counting = Callable[[str, str, Sequence[str], Language], Sequence[float]]
ORDER = 4


class Measure(NamedTuple):
    counts: Counting  # of a source, an output, its references and their language
    formula: Callable[[Array], Array]  # over the last axis


def ratio(totals: Array, top: int = 0, bottom: int = 1) -> Array:
    return np.asarray(totals[..., top] / np.maximum(totals[..., bottom], 1e-9))


def f_score(totals: Array, beta: float = 0.5) -> Array:
    """From what was right, proposed and wanted."""
    right, proposed, wanted = totals[..., 0], totals[..., 1], totals[..., 2]
    return np.asarray((1 + beta**2) * right / np.maximum(proposed + beta**2 * wanted, 1e-9))


def match_counts(made: Set[Any], references: Sequence[Set[Any]]) -> tuple[int, int, int]:
    """Right, proposed and wanted, against the reference that shares most and then asks for least."""
    wanted = max(references, key=lambda reference: (len(made & reference), -len(reference)))
    return len(made & wanted), len(made), len(wanted)


def token_edits(source: str, target: str, language: Language) -> set[tuple[int, int, tuple[str, ...]]]:
    """Spacing is no error here, so that tokenised and plain text can be compared."""
    separator = " " if language.spaced else ""
    source, target = (separator.join(language.tokens(text.replace("’", "'"))) for text in (source, target))
    return {(edit.start, edit.end, tuple(edit.replacement.split())) for edit in align(source, target, language)}


def edit_counts(source: str, output: str, references: Sequence[str], language: Language) -> tuple[int, ...]:
    """Right, proposed and wanted edits; then whether a correct sentence was changed, and whether it was one."""
    made = token_edits(source, output, language)
    wanted = [token_edits(source, reference, language) for reference in references]
    correct = not any(wanted)
    return *match_counts(made, wanted), correct and bool(made), correct


def characters(text: str) -> str:
    return "".join(text.split())


def lcs_counts(source: str, output: str, references: Sequence[str], language: Language) -> tuple[int, int, int]:
    made = characters(output)
    wanted = max(map(characters, references), key=lambda text: LCSseq.similarity(made, text) / (len(made + text) or 1))
    return LCSseq.similarity(made, wanted), len(made), len(wanted)


def exact_counts(source: str, output: str, references: Sequence[str], language: Language) -> tuple[int, int]:
    return language.tokens(output) in map(language.tokens, references), 1


def _ngrams(units: Sequence[str], length: int) -> Counter[tuple[str, ...]]:
    return Counter(zip(*(units[start:] for start in range(length)), strict=False))


def bleu_counts(output: Sequence[str], references: Sequence[Sequence[str]]) -> list[int]:
    """Both lengths, then matches and totals for each order."""
    counts = [len(output), min(map(len, references), key=lambda length: (abs(length - len(output)), length))]
    for length in range(1, ORDER + 1):
        made, wanted = _ngrams(output, length), Counter[tuple[str, ...]]()
        for reference in references:
            wanted |= _ngrams(reference, length)
        counts += [(made & wanted).total(), made.total()]
    return counts


def character_bleu_counts(source: str, output: str, references: Sequence[str], language: Language) -> list[int]:
    return bleu_counts(characters(output), [characters(reference) for reference in references])


def gleu_counts(source: str, output: str, references: Sequence[str], language: Language) -> list[float]:
    """BLEU less what was kept although it should have changed (Napoles et al. 2016), averaged over references."""
    written, made = language.tokens(source), language.tokens(output)
    rows = []
    for wanted in map(language.tokens, references):
        rows.append([len(made), len(wanted)])
        for length in range(1, ORDER + 1):
            before, after, right = (_ngrams(units, length) for units in (written, made, wanted))
            wrong = Counter({ngram: count for ngram, count in before.items() if ngram not in right})
            rows[-1] += [max(0, (after & right).total() - (after & wrong).total()), after.total()]
    return [sum(column) / len(rows) for column in zip(*rows, strict=True)]


def bleu(totals: Array) -> Array:
    precisions = totals[..., 2::2] / np.maximum(totals[..., 3::2], 1e-9)
    return np.asarray(np.exp(np.minimum(0, 1 - ratio(totals, 1, 0))) * precisions.prod(axis=-1) ** (1 / ORDER))


MEASURES = {
    "precision": Measure(edit_counts, ratio),
    "recall": Measure(edit_counts, partial(ratio, bottom=2)),
    "f0.5": Measure(edit_counts, f_score),
    "false_alarms": Measure(edit_counts, partial(ratio, top=3, bottom=4)),
    # Mizumoto et al. (2011) name these two the other way round from everyone else, and their tables are ours to match.
    "lcs_recall": Measure(lcs_counts, ratio),
    "lcs_precision": Measure(lcs_counts, partial(ratio, bottom=2)),
    "lcs_f": Measure(lcs_counts, partial(f_score, beta=1)),
    "char_bleu": Measure(character_bleu_counts, bleu),
    "gleu": Measure(gleu_counts, bleu),
    "exact_match": Measure(exact_counts, ratio),
}
