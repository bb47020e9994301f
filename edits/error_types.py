"""A type for every edit, with a name and an explanation for the learner."""

from functools import cache

from edits.edit import Edit
from edits.languages import Language
from edits.languages import error_types as generic
from edits.languages.english import error_rules as english_rules
from edits.languages.english import error_types as english
from edits.languages.error_types import ErrorType
from edits.languages.japanese import error_rules as japanese_rules
from edits.languages.japanese import error_types as japanese

__all__ = ["ErrorType", "classify", "error_types", "with_operation"]

TYPES = {"en": english.TYPES, "ja": japanese.TYPES}
RULES = {"en": english_rules.classify, "ja": japanese_rules.classify}


@cache
def error_types(language: Language) -> dict[str, ErrorType]:
    """The language's types by code, in the order that a menu should offer them."""
    return {kind.code: kind for kind in TYPES.get(language.code, generic.TYPES)}


def classify(text: str, edit: Edit, language: Language) -> str:
    """The code of the edit's type, such as NOUN:NUM. It is always one of `error_types(language)`."""
    return RULES.get(language.code, generic.classify)(text, edit)


def with_operation(code: str, edit: Edit) -> str:
    """The code as ERRANT and M2 files give it: something is missing (M:), unnecessary (U:) or replaced (R:)."""
    operation = "M" if edit.start == edit.end else "R" if edit.replacement else "U"
    return f"{operation}:{code}"
