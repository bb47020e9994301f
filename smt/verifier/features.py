"""The evidence for and against a candidate, as named numbers."""

import math
from collections.abc import Sequence
from statistics import fmean

from rapidfuzz.distance import OSA

from edits.grammar import Grammar, Traits
from smt.verifier.candidates import Candidate
from smt.verifier.fluency import Fluency
from smt.verifier.tagger import RARE

NEIGHBOURS = 4  # sentences on each side that set the tense and the politeness
FLOOR = -12.0  # log probabilities below this all mean "no"


def surroundings(sentences: Sequence[str], index: int, grammar: Grammar) -> Traits:
    """The mean traits of one sentence's neighbours."""
    others = [*sentences[max(index - NEIGHBOURS, 0) : index], *sentences[index + 1 : index + 1 + NEIGHBOURS]]
    return Traits(*map(fmean, zip(*map(grammar.traits, others), strict=True)))


def add_cheap_features(candidates: Sequence[Candidate], context: Traits, grammar: Grammar) -> None:
    """For the candidates of one sentence: everything that needs no further pass of a pretrained model."""
    for candidate in candidates:
        candidate.features |= _tagger_view(candidate) | _shape(candidate, grammar) | _fit(candidate, context, grammar)
    _add_leads(candidates, ["ngram_gain", "tagger_added"])


def add_dear_features(candidates: Sequence[Candidate], views: Sequence[Fluency]) -> None:
    """For the candidates of one sentence that passed the gate."""
    for candidate, view in zip(candidates, views, strict=True):
        gain = view.corrected + view.near_corrected - view.written - view.near_written
        candidate.features |= {f"fluency_{name}": max(value, 3 * FLOOR) for name, value in view._asdict().items()}
        candidate.features |= {
            "fluency_gain": 15 * math.tanh(gain / 15),
            "fluency_sign": math.tanh(gain / 2),
            "gate": candidate.log_odds,
        }
    _add_leads(candidates, ["fluency_gain", "gate"])


def _tagger_view(candidate: Candidate) -> dict[str, float]:
    reading, edit = candidate.reading, candidate.edit
    suspicion = reading.suspicion
    first, last = (reading.tokens.anchors[position] for position in (edit.start, max(edit.start, edit.end - 1)))
    kind, removed, added = (max(value, FLOOR) for value in reading.support(edit.start, candidate.description))
    _, removed_id, added_id = reading.tagger.ids_of(candidate.description)
    return {
        "tagger_kind": _log_odds(math.exp(kind)),
        "tagger_removed": _log_odds(math.exp(removed)),
        "tagger_added": _log_odds(math.exp(added)),
        "tagger_least": math.exp(min(kind, removed, added)),
        "removed_is_rare": removed_id == RARE,
        "added_is_rare": added_id == RARE,
        "suspicion": _log_odds(suspicion[first]),
        "suspicion_at_end": _log_odds(suspicion[last]),
        "suspicion_before": _log_odds(suspicion[first - 1]),
        "suspicion_after": _log_odds(suspicion[last + 1 : last + 2].max(initial=0)),
        "suspicion_elsewhere": math.log1p(max(suspicion.sum() - suspicion[first : last + 1].sum(), 0)),
    }


def _shape(candidate: Candidate, grammar: Grammar) -> dict[str, float]:
    sentence, edit = candidate.sentence, candidate.edit
    original, tokens = edit.original(sentence), grammar.language.tokens
    operation, _, error_type = candidate.description.kind.partition(":")
    return {
        "constant": 1.0,
        f"operation {operation}": 1.0,
        f"type {error_type}": 1.0,
        "tokens_removed": min(len(tokens(original)), 5),
        "tokens_added": min(len(tokens(edit.replacement)), 5),
        "similarity": OSA.normalized_similarity(original.lower(), edit.replacement.lower()),
        "capitalised": original[:1].isupper(),
        "opens_sentence": edit.start == 0,
        "closes_sentence": not any(map(str.isalnum, sentence[edit.end :])),
        "sentence_length": math.log(len(candidate.reading.tokens.ids)),
        "commonness_before": 3 * grammar.commonness(sentence, edit.start, edit.end),
        "commonness_after": 3
        * grammar.commonness(edit.apply(sentence), edit.start, edit.start + len(edit.replacement)),
    }


def _fit(candidate: Candidate, context: Traits, grammar: Grammar) -> dict[str, float]:
    """Whether the edit moves the sentence towards the tense and politeness of the text around it."""
    before, after = grammar.traits(candidate.sentence), grammar.traits(candidate.edit.apply(candidate.sentence))
    features: dict[str, float] = {}
    for name, old, new, usual in zip(Traits._fields, before, after, context, strict=True):
        features |= {f"{name}_change": new - old, f"{name}_fit": (new - old) * usual}
    return features


def _add_leads(candidates: Sequence[Candidate], names: Sequence[str]) -> None:
    """How far each candidate is ahead of the best one that it would rule out."""
    for candidate in candidates:
        rivals = [other for other in candidates if other is not candidate and other.touches(candidate)]
        for name in names:
            lead = min((candidate.features[name] - other.features[name] for other in rivals), default=5.0)
            candidate.features[f"{name}_lead"] = 5 * math.tanh(lead / 5)


def _log_odds(probability: float) -> float:
    return math.log((probability + 1e-5) / (1 - probability + 1e-4))
