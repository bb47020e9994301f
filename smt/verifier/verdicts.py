"""Teachers' verdicts on suggestions, and the vetoes that repeated rejections earn."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from edits.edit import Edit
from edits.languages import Language

LEAST_REJECTIONS = 3  # on different writers' texts, which also keeps one writer's words out of the model
REJECTED_SHARE = 0.75


class Verdict(NamedTuple):
    sentence: str
    edit: Edit
    accepted: bool
    writer: str | None = None


def veto_keys(sentence: str, edit: Edit, language: Language) -> list[str]:
    """The edit by itself, then beside the text on its left, and on its right."""
    width = 1 if language.spaced else 2
    left = " ".join(language.tokens(sentence[: edit.start])[-width:])
    right = " ".join(language.tokens(sentence[edit.end :])[:width])
    change = f"[{edit.original(sentence).strip()}→{edit.replacement.strip()}]"
    return [change, (left or "^") + change, change + (right or "$")]


def vetoes(verdicts: Iterable[Verdict], language: Language) -> set[str]:
    """The keys of suggestions that teachers keep rejecting."""
    seen: Counter[str] = Counter()
    rejected: dict[str, list[str | int]] = defaultdict(list)
    for number, verdict in enumerate(verdicts):
        for key in veto_keys(verdict.sentence, verdict.edit, language):
            seen[key] += 1
            if not verdict.accepted:
                rejected[key].append(verdict.writer or number)
    return {
        key
        for key, writers in rejected.items()
        if len(writers) >= REJECTED_SHARE * seen[key] and len(set(writers)) >= LEAST_REJECTIONS * (1 + _is_broad(key))
    }


def _is_broad(key: str) -> bool:
    """Three rejections of が→は say little about every other が."""
    return key.startswith("[") and key.endswith("]") and key.index("→") <= 4
