"""Splitting a text into sentences, without changing a character of it."""

from collections.abc import Iterator
from itertools import pairwise

import regex
import sentencex

from edits.languages import Language

LINE = regex.compile(r"[^\r\n\u2028\u2029]+")
QUOTED = regex.compile(r"「[^「」]{0,200}」|『[^『』]{0,200}』|（[^（）]{0,200}）|\([^()]{0,200}\)")
WIDE_STOP = regex.compile(r"[。｡．！？]+|(?<=[\p{Han}\p{Hiragana}\p{Katakana}ー])[.!?]+")
# What follows a full stop and still belongs to its sentence: more stops, closing marks, emoji and smileys.
TAIL = regex.compile(
    r"(?:[。｡．.!?！？」』）)”…〜～♪☆★]|\s*(?:(?=[\p{Extended_Pictographic}\p{Regional_Indicator}])\X"
    r"|[(（](?:笑|泣|汗|[^\p{Han}\p{Hiragana}\p{Latin}\d()（）]{1,12})[)）]|[:;]-?[)(DP](?!\w)))*"
)
# A decimal point, or a question that is being quoted: いい？と思った。
NO_BREAK = regex.compile(r"(?<=\d[.．])\d|(?<=[?!？！」』])(?:と(?:[思言聞考書]|おも|い[いうっ])|って)")


def sentence_spans(text: str, language: Language) -> list[tuple[int, int]]:
    """Where the sentences are. Only white space lies outside them, and a line break always ends one."""
    spans = []
    for line in LINE.finditer(text):
        for start, end in pairwise([0, *_boundaries(line[0], language), len(line[0])]):
            piece = line[0][start:end]
            if sentence := piece.strip():
                first = line.start() + start + piece.index(sentence)
                spans.append((first, first + len(sentence)))
    return spans


def _boundaries(line: str, language: Language) -> Iterator[int]:
    stops = {match.end() for match in WIDE_STOP.finditer(line)}
    stops |= {
        found["start_index"] + len(found["text"].rstrip())
        for found in sentencex.get_sentence_boundaries(language.code, line)
    }
    quoted = {position for match in QUOTED.finditer(line) for position in range(match.start() + 1, match.end())}
    last = 0
    for stop in sorted(stops - quoted):
        if stop <= last or NO_BREAK.match(line, stop):
            continue
        tail = TAIL.match(line, stop)
        last = tail.end() if tail else stop
        yield last
