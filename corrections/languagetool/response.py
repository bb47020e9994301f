from collections.abc import Iterator
from typing import Any

from corrections import RELEASE_DATE, VERSION
from corrections.languagetool.request import CheckRequest
from corrections.languagetool.text import utf16_length
from edits.edit import Edit
from edits.error_types import error_types
from edits.languages import Language
from importance.bands import REASONS, Band

SOFTWARE = {"name": "Akapen", "version": VERSION, "buildDate": RELEASE_DATE, "apiVersion": 1, "premium": False}
# LanguageTool's category and issue type for those of our error types that are not grammar.
CATEGORIES = {
    "SPELL": ("TYPOS", "misspelling"),
    "ORTH": ("TYPOGRAPHY", "typographical"),
    "PUNCT": ("PUNCTUATION", "typographical"),
}


def describe_language(language: Language) -> dict[str, str]:
    return {"name": language.name, "code": language.code}


def build_response(request: CheckRequest, found: list[dict[str, Any]], reader: str) -> dict[str, Any]:
    """`found` is a worker's answer; `reader` is the language to explain it in."""
    language = describe_language(request.language)
    return {
        "software": SOFTWARE,
        "warnings": {"incompleteResults": False},
        "language": {**language, "detectedLanguage": language},
        "matches": list(_matches(request, [each for each in found if request.picky or not each["doubtful"]], reader)),
    }


def _matches(request: CheckRequest, found: list[dict[str, Any]], reader: str) -> Iterator[dict[str, Any]]:
    text = request.text.plain
    edits = [Edit(each["start"], each["end"], each["replacement"]) for each in found]
    for index, each in enumerate(found):
        first, last = each["sentence"]
        edit = edits[index] = _underlinable(edits, index, text, (first, last), request.language)
        kind = error_types(request.language)[each["error_type"]]
        rule = kind.code.replace(":", "_")
        category, issue_type = CATEGORIES.get(kind.code, ("GRAMMAR", "grammar"))
        if request.wants(rule, category) and (place := request.text.locate(edit.start, edit.end)):
            yield {
                "message": kind.explanation[reader],
                "shortMessage": kind.name[reader],
                "offset": place[0],
                "length": place[1],
                "replacements": [{"value": edit.replacement}],
                "context": {
                    "text": text[first:last],
                    "offset": utf16_length(text[first : edit.start]),
                    "length": place[1],
                },
                "sentence": text[first:last],
                "type": {"typeName": "UnknownWord" if category == "TYPOS" else "Other"},
                "rule": {
                    "id": rule,
                    "description": kind.name[reader],
                    "issueType": issue_type,
                    "category": {"id": category, "name": category.capitalize()},
                },
                "importance": round(each["importance"], 4),
                "band": Band(each["scored_band"]).name.lower(),
                "reason": REASONS[each["reason"]][reader],
                "confidence": round(each["confidence"], 4),
            }


def _underlinable(edits: list[Edit], index: int, text: str, sentence: tuple[int, int], language: Language) -> Edit:
    """An insertion covers nothing that a client could underline, so it takes in a token beside it."""
    edit = edits[index]
    if edit.start < edit.end:
        return edit
    first, last = sentence
    tokens = [(first + start, first + end) for start, end in language.spans(text[first:last])]
    widened = [
        *[Edit(edit.start, end, edit.replacement + text[edit.start : end]) for _, end in tokens if end > edit.end][:1],
        *[Edit(at, edit.end, text[at : edit.end] + edit.replacement) for at, _ in tokens if at < edit.start][-1:],
    ]
    others = edits[:index] + edits[index + 1 :]
    return min(widened, key=lambda option: any(map(option.overlaps, others)))
