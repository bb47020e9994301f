"""What a school's teachers have settled: suggestions that they keep rejecting, and edits that they keep making."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from edits.align import align
from edits.edit import Edit
from edits.files import Pair
from edits.languages import Language

LEAST_WRITERS = 3  # which also keeps one writer's words out of the model
MAJORITY = 0.75
SHORT = 3  # characters; three verdicts on が say little about every other が


class Verdict(NamedTuple):
    sentence: str
    edit: Edit
    accepted: bool
    writer: str | None = None


class Pattern(NamedTuple):
    """An edit by itself or beside the text on one side, as tokens with spaces between."""

    left: str
    removed: str
    added: str
    right: str

    @property
    def key(self) -> str:
        return f"{self.left}[{self.removed}→{self.added}]{self.right}"

    @property
    def least_writers(self) -> int:
        broad = not self.left and not self.right and len(self.removed.replace(" ", "")) <= SHORT
        return 2 * LEAST_WRITERS if broad else LEAST_WRITERS


def patterns(sentence: str, edit: Edit, language: Language) -> list[Pattern]:
    width = 1 if language.spaced else 2
    left = " ".join(["^", *language.tokens(sentence[: edit.start])][-width:])
    right = " ".join([*language.tokens(sentence[edit.end :]), "$"][:width])
    removed, added = (" ".join(language.tokens(side)) for side in (edit.original(sentence), edit.replacement))
    return [Pattern("", removed, added, ""), Pattern(left, removed, added, ""), Pattern("", removed, added, right)]


def vetoes(verdicts: Iterable[Verdict], language: Language) -> set[str]:
    """The keys of suggestions that teachers keep rejecting."""
    seen: Counter[Pattern] = Counter()
    rejected: dict[Pattern, list[str | int]] = defaultdict(list)
    for number, verdict in enumerate(verdicts):
        for pattern in patterns(verdict.sentence, verdict.edit, language):
            seen[pattern] += 1
            if not verdict.accepted:
                rejected[pattern].append(verdict.writer or number)
    return {
        pattern.key
        for pattern, writers in rejected.items()
        if len(writers) >= MAJORITY * seen[pattern] and len(set(writers)) >= pattern.least_writers
    }


def conventions(pairs: Sequence[Pair], language: Language) -> dict[str, float]:
    """The keys of edits that are made nearly wherever they could be, each with the confidence that this earns."""
    made: dict[Pattern, list[str | int]] = defaultdict(list)
    for number, pair in enumerate(pairs):
        for edit in align(pair.source, pair.target, language):
            for pattern in patterns(pair.source, edit, language):
                made[pattern].append(pair.writer or number)
    sources = "".join(f" ^ {' '.join(language.tokens(pair.source))} $ " for pair in pairs)
    found = {}
    for pattern, writers in made.items():
        place = " ".join(filter(None, [pattern.left, pattern.removed, pattern.right]))
        if place and len(set(writers)) >= pattern.least_writers:
            chances = max(sources.count(f" {place} "), len(writers))
            if len(writers) >= MAJORITY * chances:
                found[pattern.key] = (len(writers) + 1) / (chances + 2)
    return found
