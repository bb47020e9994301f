"""Gathering the edits worth judging, from the phrase table, the tagger, the grammar and a masked model."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

import numpy as np

from edits.align import align
from edits.edit import Edit
from edits.grammars import get_grammar
from edits.languages import Language
from smt.translator import Translator
from smt.verifier.descriptions import Description, describe, sides
from smt.verifier.fluency import fill_ins
from smt.verifier.tagger import Reading

LEAST_SUSPICION = 0.02
FILL_IN_SUSPICION = 0.3
TOKENS_PER_SUSPECT = 3  # at most one token in so many is looked into
KEPT_AT_A_TOKEN = 5

Evidence = dict[str, float]


@dataclass
class Candidate:
    reading: Reading
    edit: Edit
    description: Description
    features: Evidence = field(default_factory=dict)
    log_odds: float = 0.0

    @property
    def sentence(self) -> str:
        return self.reading.sentence

    def touches(self, other: "Candidate") -> bool:
        """Whether the two are at the same or at neighbouring tokens, and so may be two fixes for one error."""
        anchors = self.reading.tokens.anchors
        first, second = sorted([self.edit, other.edit])
        return anchors[second.start] - anchors[max(first.start, first.end - 1)] <= 1


def gather(readings: Sequence[Reading], translator: Translator, language: Language) -> list[list[Candidate]]:
    """Each sentence's candidates, with what their sources say of them as their first features."""
    gaps = [(reading, *gap) for reading in readings for gap in _gaps(reading, language)]
    fills: dict[str, list[tuple[Edit, Evidence]]] = defaultdict(list)
    for (reading, start, end), words in zip(
        gaps,
        fill_ins(
            [(_opened(reading.sentence, start, end, language), start, end) for reading, start, end in gaps], language
        ),
        strict=True,
    ):
        space = " " if language.spaced and start == end else ""
        fills[reading.sentence] += [(Edit(start, end, word + space), {"fill_in": p}) for word, p in words.items()]
    return [
        _best(reading, [*_offers(reading, translator, language), *fills[reading.sentence]], translator)
        for reading in readings
    ]


def _suspects(reading: Reading, least: float) -> list[int]:
    suspicion = reading.suspicion
    most = max(len(suspicion) // TOKENS_PER_SUSPECT, 4)
    return [int(token) for token in np.argsort(-suspicion)[:most] if token and suspicion[token] > least]


def _gaps(reading: Reading, language: Language) -> Iterator[tuple[int, int]]:
    """Where the tagger sees an error but has no good idea what belongs there."""
    for token in _suspects(reading, FILL_IN_SUSPICION):
        removed, added = (reading.likeliest(head, token) for head in (1, 2))
        if added is None:
            start, end = reading.tokens.spans[token]
            if language.spaced:
                start, end = next((span for span in language.spans(reading.sentence) if span[1] > start), (start, end))
            yield start, start if removed == "" else end


def _opened(sentence: str, start: int, end: int, language: Language) -> str:
    """With a space after the gap, if a word is to be put between two others."""
    return sentence[:start] + " " + sentence[start:] if language.spaced and start == end else sentence


def _offers(reading: Reading, translator: Translator, language: Language) -> Iterator[tuple[Edit, Evidence]]:
    sentence, anchors = reading.sentence, reading.tokens.anchors
    suspects = _suspects(reading, LEAST_SUSPICION)
    for proposal in translator.proposals(sentence):
        edit = proposal.edit
        touched = range(anchors[edit.start], anchors[max(edit.start, edit.end - 1)] + 1)
        if proposal.features["in_best"] or any(token in suspects for token in touched):
            yield edit, {"smt": 1.0} | {f"smt_{name}": value for name, value in proposal.features.items()}
    for token in suspects:
        yield from ((edit, {"tagged": 1.0}) for edit in reading.proposals(token))
        start, end = reading.tokens.spans[token]
        yield from ((edit, {"grammar": 1.0}) for edit in get_grammar(language).alternatives(sentence, start, end))


def _best(reading: Reading, offers: list[tuple[Edit, Evidence]], translator: Translator) -> list[Candidate]:
    """Merges offers that make the same text, and keeps the few most promising that are allowed at each token."""
    sentence, language = reading.sentence, reading.tagger.language
    grammar = get_grammar(language)
    by_result: dict[str, Evidence] = defaultdict(dict)
    for edit, evidence in offers:
        by_result[edit.apply(sentence)] |= evidence
    cut = ((align(sentence, result, language), evidence) for result, evidence in by_result.items())
    found = {edits[0]: evidence for edits, evidence in cut if len(edits) == 1}
    for evidence, gain in zip(found.values(), translator.lm_gains(sentence, list(found)), strict=True):
        evidence["ngram_gain"] = gain

    def promise(edit: Edit) -> float:
        evidence = found[edit]
        _, removed, added = reading.support(edit.start, Description("", *sides(sentence, edit, language)))
        sources = 5 * evidence.get("smt_in_best", 0) + evidence.get("smt", 0) + 5 * evidence.get("fill_in", 0)
        return (removed + added) / 2 + evidence["ngram_gain"] / 2 + sources

    verbatim = [Edit(start, end, "") for start, end in grammar.verbatim(sentence)]
    kept: dict[int, list[Candidate]] = defaultdict(list)
    for edit in sorted(found, key=promise, reverse=True):
        rivals = kept[reading.tokens.anchors[edit.start]]
        if len(rivals) < KEPT_AT_A_TOKEN and not any(map(edit.overlaps, verbatim)) and grammar.allows(sentence, edit):
            rivals.append(Candidate(reading, edit, describe(sentence, edit, language), found[edit]))
    return [candidate for rivals in kept.values() for candidate in rivals]
