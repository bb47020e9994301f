"""Words and their grammar, from MeCab with UniDic."""

from functools import cache, lru_cache
from typing import NamedTuple

import fugashi
import regex

FUNCTION_CLASSES = {"助詞", "助動詞", "接尾辞"}


class Word(NamedTuple):
    start: int
    end: int
    text: str
    pos: str
    subclass: str
    lemma: str
    dictionary_form: str
    conjugation: str
    form: str
    reading: str
    known: bool


@cache
def _tagger() -> fugashi.Tagger:
    return fugashi.Tagger()


@lru_cache(maxsize=1024)
def analyse(text: str) -> tuple[Word, ...]:
    words = []
    position = 0
    # MeCab stops at a NUL and cannot encode a lone surrogate.
    for node in _tagger()(regex.sub(r"[\0\p{Cs}]", " ", text)):
        start = position + len(node.white_space)
        surface, feature = node.surface, node.feature
        position = start + len(surface)
        words.append(
            Word(
                start=start,
                end=position,
                text=surface,
                pos=feature.pos1,
                subclass=feature.pos2,
                lemma=feature.lemma or surface,
                dictionary_form=feature.orthBase or surface,
                conjugation=feature.cType,
                form=feature.cForm,
                reading=feature.kana or surface,
                known=not node.is_unk,
            )
        )
    return tuple(words)
