"""What a model translates: normalised characters or words, and the way back to the text as it was typed."""

import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import regex

from edits.edit import Edit, apply_edits
from edits.errors import InputError
from edits.languages import Language
from edits.languages.japanese.morphology import analyse

UNITS = ("char", "word", "char-word")
BEGIN, END, UNKNOWN = "<s>", "</s>", "<unk>"
NUMBER, OPAQUE, SPACE = "0", "\ufffd", "▁"  # a model sees these in place of the text, and never edits the first two

LINK = r"(?:https?://|www\.)[!-~]*[A-Za-z0-9/]|[A-Za-z0-9][A-Za-z0-9._+-]{0,63}@[A-Za-z0-9-]+(?:\.[A-Za-z0-9-]+)+"
NOT_LANGUAGE = regex.compile(rf"{LINK}|[\s\p{{Cc}}\p{{Cs}}\p{{Extended_Pictographic}}\p{{Regional_Indicator}}]")
NO_SPACE_BEFORE = regex.compile(r"[\p{Pe}\p{Pf}.,;:!?%…'/-]")
NO_SPACE_AFTER = regex.compile(r"[\p{Ps}\p{Pi}$£¿¡/-]")


class Rewrite(NamedTuple):
    """Puts `replacement`, units with spaces between them, in place of `units[start:end]`."""

    start: int
    end: int
    replacement: str


def default_unit(language: Language) -> str:
    return "word" if language.spaced else "char"


def available_units(language: Language) -> Sequence[str]:
    """Without spaces, words take a segmenter, and there is one only for Japanese."""
    return ("char", "word") if language.spaced else UNITS if language.code == "ja" else ("char",)


@lru_cache(maxsize=2**17)
def normalise(token: str) -> str:
    if token.isdecimal():
        return NUMBER
    if token.isspace():
        return SPACE
    if NOT_LANGUAGE.search(token):
        return OPAQUE
    other_width = token[0] >= "\uff00" and token[0].isalpha()
    return unicodedata.normalize("NFKC" if other_width else "NFC", token).replace("’", "'")


def editable(units: str) -> bool:
    return NUMBER not in units and OPAQUE not in units


class Units:
    """Splits the learner's side and the corrected side, which differ only for char-word."""

    def __init__(self, language: Language, unit: str) -> None:
        if unit not in (available := available_units(language)):
            raise InputError(f"The unit for {language.name} can be {' or '.join(available)}, not {unit}.")
        self.language = language
        self.mixed = unit == "char-word"
        self.by_character = unit != "word"
        self._segmented = unit != "char" and not language.spaced
        self._spaced = unit == "word" and language.spaced
        pattern = r"\s+|\X" if unit == "char" and language.spaced else language.token_pattern.pattern
        self._plain, self._with_links = regex.compile(pattern), regex.compile(f"{LINK}|{pattern}")

    def source(self, text: str) -> list[str]:
        return self._tokens(text) if self.mixed else self.target(text)

    def target(self, text: str) -> list[str]:
        tokens = self._tokens(text)
        if self._segmented:
            return ["".join(tokens[start:end]) for start, end in pairwise(self.word_boundaries(text))]
        return tokens

    def word_boundaries(self, text: str) -> list[int]:
        """Where MeCab's words start and end, counted in characters as the model sees them."""
        starts = {word.start for word in analyse(text)}
        spans = self._token_spans(text)
        return [index for index, (start, _) in enumerate(spans) if start in starts or not index] + [len(spans)]

    def rewrite(self, text: str, rewrites: Iterable[Rewrite]) -> str:
        """The text with its source units rewritten, in order. All else stays exactly as it was."""
        spans = self.spans(text)
        joined: list[Rewrite] = []
        for start, end, replacement in rewrites:
            if joined and joined[-1].end == start:
                start, _, earlier = joined.pop()
                replacement = f"{earlier} {replacement}"
            joined.append(Rewrite(start, end, replacement))
        return apply_edits(text, [self.edit(text, spans, rewrite) for rewrite in joined])

    def spans(self, text: str) -> list[tuple[int, int]]:
        spans = self._token_spans(text)
        if self._segmented and not self.mixed:
            return [(spans[start][0], spans[end - 1][1]) for start, end in pairwise(self.word_boundaries(text))]
        return spans

    def edit(self, text: str, spans: Sequence[tuple[int, int]], rewrite: Rewrite) -> Edit:
        start, end, replacement = rewrite
        if self._spaced:
            return _spaced_edit(text, spans, start, end, replacement.split())
        replacement = replacement.replace(" ", "").replace(SPACE, " ")
        if start < end:
            return Edit(spans[start][0], spans[end - 1][1], replacement)
        position = spans[start - 1][1] if start else spans[0][0]
        return Edit(position, position, replacement)

    def _pattern(self, text: str) -> regex.Pattern[str]:
        # Looking for links at every token would double the time to split a sentence.
        return self._with_links if "@" in text or "://" in text or "www." in text else self._plain

    def _tokens(self, text: str) -> list[str]:
        return list(map(normalise, self._pattern(text).findall(text)))

    def _token_spans(self, text: str) -> list[tuple[int, int]]:
        return [match.span() for match in self._pattern(text).finditer(text)]


def _spaced_edit(text: str, spans: Sequence[tuple[int, int]], start: int, end: int, words: list[str]) -> Edit:
    """Replaces the words and the gaps around them. The writer's own gap stays wherever it still fits."""
    left, right = spans[start - 1 : start] if start else [], spans[end : end + 1]
    typed = [
        (_kind(text[slice(*spans[at - 1])]), _kind(text[slice(*spans[at])]), text[spans[at - 1][1] : spans[at][0]])
        for at in sorted({start, end})
        if 0 < at < len(spans)
    ]
    tokens = [*(text[a:b] for a, b in left), *words, *(text[a:b] for a, b in right)]
    pieces = tokens[:1]
    for first, second in pairwise(tokens):
        gap = "" if NO_SPACE_AFTER.fullmatch(first) or NO_SPACE_BEFORE.fullmatch(second) else " "
        if fitting := [found for found in typed if found[:2] == (_kind(first), _kind(second))]:
            typed.remove(fitting[0])
            gap = fitting[0][2]
        pieces += [gap, second]
    replacement = "".join(pieces[len(left) : len(pieces) - len(right)])
    return Edit(left[0][1] if left else spans[0][0], right[0][0] if right else spans[-1][1], replacement)


def _kind(token: str) -> str:
    return "word" if token[0].isalnum() else token
