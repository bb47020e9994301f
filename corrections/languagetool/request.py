import json
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Self

import regex

from corrections.languagetool.text import SentText
from corrections.models import LONGEST_DIARY
from edits.errors import InputError
from edits.languages import Language, get_language

JAPANESE = regex.compile(r"[\p{Hiragana}\p{Katakana}\p{Han}]")
LATIN_WORD = regex.compile(r"\p{Latin}+")
UNSTORABLE = regex.compile(r"[\x00\ud800-\udfff]")


class TextTooLongError(InputError):
    pass


@dataclass(frozen=True)
class CheckRequest:
    text: SentText
    language: Language
    parameters: Mapping[str, str]

    @classmethod
    def parse(cls, parameters: Mapping[str, str], offered: list[str]) -> Self:
        text = SentText.from_annotation(_annotation(parameters))
        code = parameters.get("language", "").partition("-")[0].lower()
        if code == "auto":
            code = "ja" if len(JAPANESE.findall(text.plain)) > 2 * len(LATIN_WORD.findall(text.plain)) else "en"
        if code not in offered:
            raise InputError(f"'language' must be auto or one of: {', '.join(offered)}.")
        return cls(text, get_language(code), parameters)

    @property
    def picky(self) -> bool:
        return self.parameters.get("level") == "picky"

    def wants(self, rule: str, category: str) -> bool:
        if rule in self._ids("disabledRules"):
            return False
        if rule in self._ids("enabledRules") or category in self._ids("enabledCategories"):
            return True
        return self.parameters.get("enabledOnly") != "true" and category not in self._ids("disabledCategories")

    def _ids(self, name: str) -> set[str]:
        return {each.strip() for each in self.parameters.get(name, "").split(",")}


def _annotation(parameters: Mapping[str, str]) -> list[dict[str, str]]:
    if ("text" in parameters) == ("data" in parameters):
        raise InputError("Send either 'text' or 'data'.")
    try:
        data: Any = json.loads(parameters["data"]) if "data" in parameters else {"text": parameters["text"]}
        parts: list[dict[str, str]] = data["annotation"] if "annotation" in data else [{"text": data["text"]}]
        plain = "".join(part["text"] if "text" in part else part.get("interpretAs", "") for part in parts)
        markup = "".join(part["markup"] for part in parts if "text" not in part)
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
        raise InputError("""'data' must be like {"annotation": [{"text": "A "}, {"markup": "<b>"}]}.""") from error
    if len(plain) > LONGEST_DIARY:
        raise TextTooLongError(f"The text is over the limit of {LONGEST_DIARY} characters.")
    if UNSTORABLE.search(plain + markup):
        raise InputError("The text holds a null character or half of a surrogate pair.")
    return parts
