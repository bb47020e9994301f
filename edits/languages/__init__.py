"""Everything that is particular to a language: a package for each that has its own rules, and generic defaults."""

from functools import cache

from babel import Locale

from edits.errors import InputError
from edits.languages.base import Language, UnspacedLanguage
from edits.languages.english import English
from edits.languages.japanese import Japanese

__all__ = ["Language", "get_language", "language_names"]

KINDS: dict[str, type[Language]] = {
    "en": English,
    "ja": Japanese,
    **dict.fromkeys(["zh", "yue", "th", "lo", "km", "my", "bo"], UnspacedLanguage),
}


@cache
def language_names() -> dict[str, str]:
    """English names by code, for ISO 639-1 and the few longer codes that courses need."""
    names = Locale("en").languages
    return {code: name for code, name in names.items() if len(code) == 2 or code in {"yue", "fil", "haw"}}


@cache
def get_language(code: str) -> Language:
    if code not in language_names():
        raise InputError(f"Unknown language {code!r}: give a two-letter code such as ja or en.")
    return KINDS.get(code, Language)(code, language_names()[code])
