"""An English sentence as the rules that spoil it see it."""

from typing import NamedTuple

from edits.edit import Edit
from edits.languages.english import confusions as known


class Token(NamedTuple):
    start: int
    end: int
    text: str
    word: str
    before: str
    after: str

    def becomes(self, word: str) -> Edit:
        return Edit(self.start, self.end, known.cased_like(self.text, word))

    def dropped(self) -> Edit:
        return Edit(self.start, self.end + 1, "")

    def preceded_by(self, word: str) -> Edit:
        return Edit(self.start, self.start, word + " ")


def tokens(sentence: str) -> list[Token]:
    """Each word with its neighbours; a neighbour beyond punctuation counts as none."""
    matches = list(known.WORD.finditer(sentence))
    words = [known.plain(match[0]) for match in matches]
    return [
        Token(
            *match.span(),
            match[0],
            words[i],
            words[i - 1] if i and sentence[matches[i - 1].end() : match.start()] == " " else "",
            words[i + 1] if i + 1 < len(words) and sentence[match.end() : matches[i + 1].start()] == " " else "",
        )
        for i, match in enumerate(matches)
    ]


def content_words(sentence: str) -> list[Token]:
    return [token for token in tokens(sentence) if token.word not in known.FUNCTION_WORDS and token.text.islower()]
