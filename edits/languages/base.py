import regex
from rapidfuzz.distance import Indel


class Language:
    """Generic defaults, which serve any language that has a corpus but no package of its own."""

    spaced = True
    token_pattern = regex.compile(r"\w+(?:['’]\w+)*|(?=\S)\X")
    encoder = "FacebookAI/xlm-roberta-base"
    causal_model: str | None = None

    def __init__(self, code: str, name: str) -> None:
        self.code = code
        self.name = name

    def spans(self, text: str, start: int = 0, end: int | None = None) -> list[tuple[int, int]]:
        """Where the tokens are. An edit never starts or ends inside one."""
        return [match.span() for match in self.token_pattern.finditer(text, start, end)]

    def tokens(self, text: str) -> list[str]:
        return self.token_pattern.findall(text)

    def length(self, text: str) -> int:
        """The length that a teacher would quote: words, or characters where words have no spaces."""
        return sum(any(map(str.isalnum, word)) for word in text.split())

    def resembles(self, written: str, corrected: str) -> bool:
        """Whether one token looks like a respelling or inflection of the other."""
        both_words = written.isalpha() and corrected.isalpha()
        return both_words and Indel.normalized_similarity(written.lower(), corrected.lower()) > 0.5

    def joins(self, corrected: str, start: int, end: int) -> bool:
        """Whether changes on both sides of the untouched `corrected[start:end]` are one correction."""
        return False

    def governs(self, changed: str, written: str, corrected: str) -> bool:
        """Whether removing or adding the words of `changed` is why the next word went from `written` to `corrected`."""
        return False


class UnspacedLanguage(Language):
    """Words have no spaces between them, so text is aligned, counted and translated by character."""

    spaced = False
    token_pattern = regex.compile(r"[\p{Latin}\p{Mn}]+|(?=\S)\X")

    def length(self, text: str) -> int:
        return len(regex.findall(r"(?=\S)\X", text))

    def resembles(self, written: str, corrected: str) -> bool:
        return False
