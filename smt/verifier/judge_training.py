"""Fitting the gate and the judge to examples of right and wrong candidates."""

from collections.abc import Callable, Sequence
from itertools import combinations
from typing import NamedTuple

from edits.align import align
from edits.edit import Edit, apply_edits
from edits.files import Pair
from edits.grammar import Traits
from edits.languages import Language
from smt.translator import Translator
from smt.verifier.candidates import Candidate
from smt.verifier.model import Verifier
from smt.verifier.network import Network

SENTENCES_AT_ONCE = 64
# With nothing to learn from, trust the decoder's best, the tagger and the language model.
GATE_PRIOR = {"constant": -3.0, "smt_in_best": 4.0, "tagger_least": 5.0}
JUDGE_PRIOR = {"constant": -0.5, "gate": 0.5, "fluency_sign": 1.0, "smt_in_best": 0.5}
CAUTION = 15.0
CAUTION_ON_A_BASE = 30.0


class Example(NamedTuple):
    """A sentence, and what is known of its edits by the text that each would make of it."""

    sentence: str
    context: Traits
    right: set[str]
    wrong: set[str] | None = None  # None: everything that is not right

    def judges(self, edit: Edit) -> bool | None:
        result = edit.apply(self.sentence)
        if result in self.right:
            return True
        return False if self.wrong is None or result in self.wrong else None


def example_of(pair: Pair, context: Traits, language: Language) -> Example:
    edits = align(pair.source, pair.target, language)
    runs = (edits[first:last] for first, last in combinations(range(len(edits) + 1), 2) if last - first <= 2)
    return Example(pair.source, context, {apply_edits(pair.source, run) for run in runs})


def fit_judges(
    verifier: Verifier,
    examples: Sequence[Example],
    translator: Translator,
    on_a_base: bool,
    progress: Callable[[int, int], None],
) -> None:
    batches = [examples[i : i + SENTENCES_AT_ONCE] for i in range(0, len(examples), SENTENCES_AT_ONCE)]
    found = []
    for number, batch in enumerate(batches, start=1):
        found.append(
            verifier.candidates([each.sentence for each in batch], [each.context for each in batch], translator)
        )
        progress(number, 2 * len(batches))
    verifier.gate = _fitted(verifier.gate if on_a_base else None, GATE_PRIOR, examples, found)
    shortlisted = []
    for number, groups in enumerate(found, start=len(batches) + 1):
        shortlisted.append(verifier.shortlist(groups))
        progress(number, 2 * len(batches))
    verifier.judge = _fitted(verifier.judge if on_a_base else None, JUDGE_PRIOR, examples, shortlisted)


def _fitted(
    base: Network | None, prior: dict[str, float], examples: Sequence[Example], batches: list[list[list[Candidate]]]
) -> Network:
    groups = [group for batch in batches for group in batch]
    judged = [
        (candidate.features, verdict)
        for example, group in zip(examples, groups, strict=True)
        for candidate in group
        if (verdict := example.judges(candidate.edit)) is not None
    ]
    rows, right = [features for features, _ in judged], [verdict for _, verdict in judged]
    network = base or Network.untrained(rows, prior)
    network.fit(rows, right, CAUTION_ON_A_BASE if base else CAUTION)
    return network
