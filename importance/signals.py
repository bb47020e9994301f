"""The signals of a change: named numbers, for a model to weigh."""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from rapidfuzz.distance import Indel

from edits.contrasts import contrasts
from edits.edit import Edit
from edits.languages import Language
from importance.changes import Change, Passage, is_phrase, passages
from importance.shifts import sentence_shifts

MOST_LETTERS = 16  # past this a longer edit is no worse, so length alone cannot outweigh a reversal
SMALLEST_SHIFT = 0.05  # below it, differences are the encoder's noise


class Measured(NamedTuple):
    edits: tuple[Edit, ...]
    signals: dict[str, float]


def measure(sentences: Sequence[tuple[str, Sequence[Edit]]], language: Language) -> list[list[Measured]]:
    """The changes of each sentence. The encoder reads all the sentences together."""
    found = [list(passages(text, edits, language)) for text, edits in sentences]
    read = [change for sentence in found for passage in sentence for change in (*passage.changes, passage.whole)]
    shifts = dict(zip(read, sentence_shifts(read, language), strict=True))
    return [
        [
            Measured(edits, _signals(change, share, language))
            for passage in sentence
            for edits, change, share in zip(passage.members, passage.changes, shares(passage, shifts), strict=True)
        ]
        for sentence in found
    ]


def shares(passage: Passage, shifts: Mapping[Change, float]) -> list[float]:
    """The shift of all the errors together, divided in proportion to the shift of each with the others corrected."""
    own = [shifts[change] for change in passage.changes]
    return [shifts[passage.whole] * shift / (sum(own) or 1) for shift in own]


def _signals(change: Change, share: float, language: Language) -> dict[str, float]:
    signals = {
        "bias": 1.0,
        "shift": math.log(share + SMALLEST_SHIFT),
        "letters": math.log1p(min(Indel.distance(change.written, change.corrected), MOST_LETTERS)),
    }
    if is_phrase(change.written, language) and change.corrected.strip() and "WO" not in change.types:
        signals["phrase"] = 1.0  # many words move the encoder a long way even when they say the same
    signals |= {f"type {code}": change.types.count(code) / len(change.types) for code in change.types}
    return signals | dict.fromkeys(sorted(contrasts(change.before, change.edit, language)), 1.0)
