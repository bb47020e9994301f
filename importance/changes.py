"""Turning the edits of a sentence into changes that can be judged one at a time, each with the others corrected."""

from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from edits.edit import Edit, apply_edits
from edits.error_types import classify
from edits.languages import Language

REACH = 120  # characters of context that a change keeps on each side, however long its sentence is
FURTHEST_TRADE = 40  # characters between two words that changed places
FORMAL = {"SPELL", "ORTH", "PUNCT", "WO"}  # never part of a rewording
VERB_GROUP = {"VERB:TENSE", "VERB:FORM", "VERB:INFL"}
# Neighbours that make one choice between them. `the book has → the books have` is not here: has merely follows.
ONE_CHOICE = {("DET", "NOUN:NUM"), ("DET", "NOUN:INFL"), *((a, b) for a in VERB_GROUP for b in VERB_GROUP)}

Units = dict[tuple[Edit, ...], tuple[str, ...]]  # the edits that are one error, and its error types


class Change(NamedTuple):
    """One error in otherwise corrected text."""

    left: str
    written: str
    corrected: str
    right: str
    types: tuple[str, ...] = ()

    @property
    def before(self) -> str:
        return self.left + self.written + self.right

    @property
    def after(self) -> str:
        return self.left + self.corrected + self.right

    @property
    def edit(self) -> Edit:
        return Edit(len(self.left), len(self.left) + len(self.written), self.corrected)


class Passage(NamedTuple):
    """Changes near enough to be read together: the edits in each, and all of them as one."""

    members: list[tuple[Edit, ...]]
    changes: list[Change]
    whole: Change


def passages(sentence: str, edits: Sequence[Edit], language: Language) -> Iterator[Passage]:
    """Every edit that changes something is in exactly one change, whatever order the edits came in."""
    for layer in _layers(sorted({edit for edit in edits if edit.original(sentence) != edit.replacement})):
        corrected = _Corrected(sentence, layer)
        alone = {edit: corrected.isolate([edit]) for edit in layer}
        types = {edit: classify(change.before, change.edit, language) for edit, change in alone.items()}
        for run in _nearby(_units(sentence, types, language)):
            changes = [corrected.isolate(list(unit))._replace(types=kinds) for unit, kinds in run.items()]
            yield Passage(list(run), changes, corrected.isolate([edit for unit in run for edit in unit]))


class _Corrected:
    """A sentence with all its edits applied, from which a few neighbouring ones can be undone."""

    def __init__(self, sentence: str, edits: list[Edit]) -> None:
        self.sentence = sentence
        self.text = apply_edits(sentence, edits)
        growth = accumulate((len(edit.replacement) - (edit.end - edit.start) for edit in edits), initial=0)
        self.starts = {edit: edit.start + grown for edit, grown in zip(edits, growth, strict=False)}

    def isolate(self, edits: list[Edit]) -> Change:
        first, last = edits[0], edits[-1]
        start, end = self.starts[first], self.starts[last] + len(last.replacement)
        left, right = self.text[max(start - REACH, 0) : start], self.text[end : end + REACH]
        return Change(left, self.sentence[first.start : last.end], self.text[start:end], right)


def _layers(edits: list[Edit]) -> list[list[Edit]]:
    """Edits that can be applied together. Rival corrections of the same words go in separate layers."""
    layers: list[list[Edit]] = []
    for edit in edits:
        if free := next((layer for layer in layers if not layer[-1].overlaps(edit)), None):
            free.append(edit)
        else:
            layers.append([edit])
    return layers


def _units(sentence: str, types: dict[Edit, str], language: Language) -> Units:
    """Joins the edits that are one error."""
    units: Units = {}
    for edit, code in types.items():
        last = next(reversed(units), ())
        if len(last) == 1 and _trade_places(sentence, last[0], edit, language):
            del units[last]
            units[*last, edit] = ("WO",)
        elif last and (
            _one_choice(sentence[last[-1].end : edit.start], units[last][-1], code)
            or (FORMAL.isdisjoint({*units[last], code}) and _one_rewording(sentence, last, edit, language))
        ):
            units[*last, edit] = (*units.pop(last), code)
        else:
            units[edit,] = (code,)
    return units


def _one_choice(between: str, first_type: str, second_type: str) -> bool:
    return (first_type, second_type) in ONE_CHOICE and not between.strip()


def _trade_places(sentence: str, first: Edit, second: Edit, language: Language) -> bool:
    """犬が猫を → 犬を猫が: what one edit takes out, the other puts in, and neither makes sense alone."""
    out = language.tokens(f"{first.original(sentence)} {second.original(sentence)}".lower())
    into = language.tokens(f"{first.replacement} {second.replacement}".lower())
    words = sum(map(str.isalnum, out))
    return words > 1 and out != into and sorted(out) == sorted(into) and second.start - first.end < FURTHEST_TRADE


def _one_rewording(sentence: str, unit: tuple[Edit, ...], edit: Edit, language: Language) -> bool:
    """The aligner cuts a rewritten phrase wherever a word or two happens to survive."""
    kept = language.tokens(sentence[unit[-1].end : edit.start])
    if len(kept) > 2 or not all(map(str.isalnum, kept)) or edit.end - unit[0].start > REACH:
        return False
    return any(is_phrase(each.original(sentence) + " " + each.replacement, language) for each in (*unit, edit))


def is_phrase(text: str, language: Language) -> bool:
    """About three words or more."""
    return language.length(text) >= (3 if language.spaced else 6)


def _nearby(units: Units) -> list[Units]:
    runs: list[Units] = []
    for unit, types in units.items():
        if not runs or unit[-1].end - next(iter(runs[-1]))[0].start > REACH:
            runs.append({})
        runs[-1][unit] = types
    return runs
