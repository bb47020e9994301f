"""The error types that can be told apart in any language, which each language's own scheme builds on."""

import unicodedata
from collections.abc import Mapping
from typing import NamedTuple

import regex
from rapidfuzz.distance import OSA

from edits.edit import Edit

WORD = regex.compile(r"\w+(?:'\w+)*")


class ErrorType(NamedTuple):
    """The name and the explanation are given by the reader's language, "en" or "ja"."""

    code: str
    name: Mapping[str, str]
    explanation: Mapping[str, str]


def error_type(code: str, en: tuple[str, str], ja: tuple[str, str]) -> ErrorType:
    return ErrorType(code, {"en": en[0], "ja": ja[0]}, {"en": en[1], "ja": ja[1]})


SPELL = error_type(
    "SPELL",
    ("Spelling", "The word is misspelt. Compare the two letter by letter, then write the right one from memory."),
    ("つづり", "つづりが違います。一文字ずつ見比べてから、見ないで書いてみましょう。"),
)
ORTH = error_type(
    "ORTH",
    ("Capitals and spaces", "The letters are right, but a capital letter or a space is not."),
    ("大文字・スペース", "文字は合っていますが、大文字・小文字かスペースの入れ方が違います。"),
)
PUNCT = error_type(
    "PUNCT",
    ("Punctuation", "Punctuation shows where a sentence or a part of it ends. A mark is missing, extra or wrong."),
    ("句読点", "句読点は文や意味の切れ目を示します。記号が足りないか、余分か、種類が違います。"),
)
WO = error_type(
    "WO",
    ("Word order", "The words are right, but they go in another order."),
    ("語順", "使っている言葉は合っていますが、並べる順番が違います。"),
)
WORD_CHOICE = error_type(
    "WORD",
    ("Word choice", "A word is missing, not needed, or does not mean what you intend. Look up an example sentence."),
    ("言葉の選び方", "言葉が足りないか、余分か、言いたい意味と違います。辞書で例文を調べてみましょう。"),
)
OTHER = error_type(
    "OTHER",
    ("Wording", "This idea is usually put in another way. Learn the corrected phrase as a whole."),
    ("表現", "ふつうは別の言い方をします。直した表現をまとまりで覚えましょう。"),
)
TYPES = [WORD_CHOICE, SPELL, ORTH, PUNCT, WO, OTHER]


def words(text: str) -> list[str]:
    return WORD.findall(unicodedata.normalize("NFKC", text).lower().replace("’", "'"))


def surface_type(written: str, corrected: str) -> str | None:
    """The type of an edit that keeps every word, and changes only case, spaces, marks or order."""
    before, after = words(written), words(corrected)
    if "".join(before) == "".join(after):
        return "ORTH" if "".join(written.lower().split()) == "".join(corrected.lower().split()) else "PUNCT"
    return "WO" if sorted(before) == sorted(after) else None


def looks_misspelt(written: str, corrected: str) -> bool:
    return written.isalpha() and OSA.normalized_similarity(written, corrected) >= 0.6


def classify(text: str, edit: Edit) -> str:
    written = edit.original(text)
    if code := surface_type(written, edit.replacement):
        return code
    before, after = words(written), words(edit.replacement)
    if max(len(before), len(after)) > 1:
        return "OTHER"
    return "SPELL" if before and after and looks_misspelt(before[0], after[0]) else "WORD"
