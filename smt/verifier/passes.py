"""From judged candidates to suggestions: the best first, then a second look at what they uncover."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace

import regex

from edits.align import align
from edits.edit import Edit, apply_edits
from edits.error_types import classify
from edits.grammar import Traits
from edits.grammars import get_grammar
from smt.suggestion import CONFIDENT, Suggestion
from smt.translator import Translator
from smt.verifier.candidates import Candidate
from smt.verifier.features import surroundings
from smt.verifier.model import Verifier

PASSES = 2
LEAST_CONFIDENCE = 0.2  # below this a suggestion is not worth even a folded line
SENTENCES_AT_ONCE = 64
# A sentence too long for the encoder is read in pieces, cut at a comma or a space where there is one.
# Where words have no spaces, an emoji also stands for a full stop.
SPACED_PIECE = regex.compile(r"(?s)\S(?:.{0,399}$|.{150,399}[,;]|.{150,399}(?=\s)|.{399})")
UNSPACED_PIECE = regex.compile(r"(?s)\S(?:.{0,149}?\p{Emoji_Presentation}+|.{0,149}$|.{50,149}[、，,\s]|.{149})")
PLAIN_MARKS = str.maketrans("’\u00a0\t", "'  ")


def suggest(sentences: Sequence[str], translator: Translator, verifier: Verifier) -> list[list[Suggestion]]:
    grammar = get_grammar(verifier.language)
    places = [
        (i, piece.start(), piece[0].translate(PLAIN_MARKS))
        for i, sentence in enumerate(sentences)
        if grammar.is_written_in(sentence)
        for piece in (SPACED_PIECE if verifier.language.spaced else UNSPACED_PIECE).finditer(sentence)
    ]
    pieces = [piece for _, _, piece in places]
    contexts = [surroundings(pieces, index, grammar) for index in range(len(pieces))]
    result: list[list[Suggestion]] = [[] for _ in sentences]
    for first in range(0, len(places), SENTENCES_AT_ONCE):
        batch = slice(first, first + SENTENCES_AT_ONCE)
        found = _in_passes(pieces[batch], contexts[batch], translator, verifier)
        for (i, start, _), suggestions in zip(places[batch], found, strict=True):
            result[i] += [_in_writers_style(each, sentences[i]).shifted(start) for each in suggestions]
    return [sorted(suggestions, key=lambda each: each.edit) for suggestions in result]


def _in_writers_style(suggestion: Suggestion, sentence: str) -> Suggestion:
    if "’" not in sentence:
        return suggestion
    return replace(suggestion, edit=replace(suggestion.edit, replacement=suggestion.edit.replacement.replace("'", "’")))


def _in_passes(
    sentences: Sequence[str], contexts: Sequence[Traits], translator: Translator, verifier: Verifier
) -> list[list[Suggestion]]:
    confident = [list(_customary(sentence, translator, verifier)) for sentence in sentences]
    doubtful: list[list[Suggestion]] = [[] for _ in sentences]
    unsettled = list(range(len(sentences)))
    for _ in range(PASSES):
        made = [sorted(each.edit for each in confident[i]) for i in unsettled]
        current = [apply_edits(sentences[i], edits) for i, edits in zip(unsettled, made, strict=True)]
        groups = verifier.verify(current, [contexts[i] for i in unsettled], translator)
        changed = []
        for i, edits, group in zip(unsettled, made, groups, strict=True):
            found = list(_choose(group, edits, verifier))
            doubtful[i] = [each for each in found if each.doubtful]
            if len(doubtful[i]) < len(found):
                confident[i] += [each for each in found if not each.doubtful]
                changed.append(i)
        if not (unsettled := changed):
            break
    return [first + second for first, second in zip(confident, doubtful, strict=True)]


def _customary(sentence: str, translator: Translator, verifier: Verifier) -> Iterator[Suggestion]:
    """The decoder's edits that the school's own teachers keep making need no judge."""
    if verifier.conventions:
        for edit in align(sentence, translator.translate(sentence), verifier.language):
            if (confidence := verifier.custom(sentence, edit)) >= CONFIDENT:
                yield Suggestion(edit, confidence, classify(sentence, edit, verifier.language))


def _choose(candidates: list[Candidate], made: list[Edit], verifier: Verifier) -> Iterator[Suggestion]:
    """The likeliest candidates that keep clear of each other, in offsets of the sentence before `made`."""
    chosen: list[Candidate] = []
    for candidate in sorted(candidates, key=lambda candidate: -candidate.log_odds):
        confidence = 1 / (1 + math.exp(-candidate.log_odds))
        if confidence < LEAST_CONFIDENCE or any(map(candidate.touches, chosen)):
            continue
        if edit := in_original(candidate.edit, made):
            chosen.append(candidate)
            # A vetoed edit still shuts out its rivals, which would only be worse.
            if not verifier.is_vetoed(candidate.sentence, candidate.edit):
                yield Suggestion(edit, confidence, candidate.description.kind.partition(":")[2])


def in_original(edit: Edit, made: list[Edit]) -> Edit | None:
    """Where an edit of the corrected sentence lies in the original, unless it would redo an earlier correction."""
    growth = 0
    for earlier in made:
        start = earlier.start + growth
        end = start + len(earlier.replacement)
        if edit.overlaps(Edit(start, end, "")):
            return None
        if end > edit.start:
            break
        growth += len(earlier.replacement) - (earlier.end - earlier.start)
    original = edit.shifted(-growth)
    return None if any(map(original.overlaps, made)) else original
