"""What the corrector may know of a language's grammar. The defaults know none, and suit any language."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from random import Random
from typing import NamedTuple

import regex

from edits.edit import Edit
from edits.languages import Language

# Links, addresses, tags, numbers and emoji are the writer's own business.
VERBATIM = regex.compile(
    r"(?:https?://|www\.)[!-~]+|[\w.+-]{1,64}@[a-z\d-]+\.[a-z.]+|(?<!\w)[@#]\w+|\d+(?:[.,:]\d+)*"
    r"|(?=[\p{Extended_Pictographic}\p{Regional_Indicator}])\X|[:;]-?[)(DP](?!\w)|\^_*\^"
)
# No language's grammar adds these; a phrase table that offers one has learned a corrector's remark.
NEVER_ADDED = regex.compile(r"[\d\p{Extended_Pictographic}()（）\[\]/／<>→\t\n]")


def partners(groups: str) -> dict[str, list[str]]:
    """From `a:b:c d:e`, each word's fellows in its groups."""
    found: dict[str, list[str]] = {}
    for group in groups.split():
        for word in (words := group.split(":")):
            found.setdefault(word, []).extend(other for other in words if other != word)
    return found


class MistakeRule(NamedTuple):
    """One kind of learner's error: its share of all errors, and the ways to make it in a correct sentence."""

    share: float
    options: Callable[[str, Random], Iterable[Edit]]


class Traits(NamedTuple):
    """Each from -1 to 1, and 0 where the sentence does not show it."""

    past: float = 0.0
    polite: float = 0.0


class Grammar:
    foreign: regex.Pattern[str] | None = None

    def __init__(self, language: Language) -> None:
        self.language = language

    def mistake_rules(self, text: Sequence[str]) -> list[MistakeRule]:
        """Rules that spoil correct sentences. `text` is a sample of the language, for its vocabulary."""
        return []

    def restyle(self, sentence: str, random: Random) -> str:
        """An equally correct sentence, written more as a learner might."""
        return sentence

    def alternatives(self, sentence: str, start: int, end: int) -> Iterator[Edit]:
        """Possible corrections of a suspect stretch, whether or not any corpus has shown them."""
        return iter(())

    def forms(self, word: str) -> list[str]:
        """The word in its other inflections and cases."""
        return []

    def relation(self, word: str, other: str) -> str | None:
        """A name for the change from one to the other that holds for many words, such as "past"."""
        return None

    def traits(self, sentence: str) -> Traits:
        return Traits()

    def commonness(self, sentence: str, start: int, end: int) -> float:
        """From 0, if the stretch touches something that is no word, to 1 for only the commonest words."""
        return 0.5

    def is_written_in(self, sentence: str) -> bool:
        """Whether enough of the sentence is in this language's script to correct it."""
        own = self.foreign.sub("", sentence) if self.foreign else sentence
        return 3 * sum(map(str.isalpha, own)) > sum(map(str.isalpha, sentence))

    def verbatim(self, sentence: str) -> list[tuple[int, int]]:
        """Stretches that no suggestion may touch."""
        patterns = filter(None, [VERBATIM, self.foreign])
        return [match.span() for pattern in patterns for match in pattern.finditer(sentence)]

    def allows(self, sentence: str, edit: Edit) -> bool:
        """False for what must never be suggested, however much a model likes it."""
        return not NEVER_ADDED.search(edit.replacement)
