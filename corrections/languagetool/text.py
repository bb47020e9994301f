"""The text that a client sends, which may have markup in it, and positions as the client counts them."""

from dataclasses import dataclass
from itertools import accumulate, pairwise
from typing import Self


def utf16_length(text: str) -> int:
    return len(text.encode("utf-16-le")) // 2


@dataclass(frozen=True)
class SentText:
    plain: str
    places: list[tuple[int, int] | None]  # the UTF-16 span of each character of `plain`; None if it stands for markup

    @classmethod
    def from_annotation(cls, parts: list[dict[str, str]]) -> Self:
        plain = []
        places: list[tuple[int, int] | None] = []
        position = 0
        for part in parts:
            if "text" in part:
                plain.append(part["text"])
                edges = list(accumulate(map(utf16_length, part["text"]), initial=position))
                places += pairwise(edges)
                position = edges[-1]
            else:
                plain.append(part.get("interpretAs", ""))
                places += [None] * len(plain[-1])
                position += utf16_length(part["markup"])
        return cls("".join(plain), places)

    def locate(self, start: int, end: int) -> tuple[int, int] | None:
        """The client's offset and length for `plain[start:end]`, or None if replacing it would damage markup."""
        first, last = self.places[start], self.places[end - 1]
        if first and last and last[1] - first[0] == utf16_length(self.plain[start:end]) and all(self.places[start:end]):
            return first[0], last[1] - first[0]
        return None
