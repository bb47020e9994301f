from collections.abc import Iterable
from dataclasses import dataclass


@dataclass(frozen=True, order=True, slots=True)
class Edit:
    """Replaces `text[start:end]`, counted in code points of the text as it was typed."""

    start: int
    end: int
    replacement: str

    def original(self, text: str) -> str:
        return text[self.start : self.end]

    def apply(self, text: str) -> str:
        return text[: self.start] + self.replacement + text[self.end :]

    def shifted(self, offset: int) -> "Edit":
        return Edit(self.start + offset, self.end + offset, self.replacement)

    def overlaps(self, other: "Edit") -> bool:
        """Whether the two cannot both be applied. Two insertions at one place have no defined order."""
        same_span = (self.start, self.end) == (other.start, other.end)
        return same_span or (self.start < other.end and other.start < self.end)


def apply_edits(text: str, edits: Iterable[Edit]) -> str:
    pieces = []
    position = 0
    for edit in sorted(edits):
        if not position <= edit.start <= edit.end <= len(text):
            raise ValueError(f"The edit at {edit.start}-{edit.end} overlaps another or lies outside the text")
        pieces += [text[position : edit.start], edit.replacement]
        position = edit.end
    return "".join(pieces) + text[position:]
