"""Rules that give a Japanese edit its error type."""

import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import regex
from rapidfuzz.distance import OSA

from edits.edit import Edit
from edits.languages.error_types import surface_type
from edits.languages.japanese.morphology import FUNCTION_CLASSES, Word, analyse

CONTEXT = 6  # characters on each side, which is enough for MeCab to find the words
KANJI = regex.compile(r"\p{Han}")
KANA = regex.compile(r"[\p{Hiragana}\p{Katakana}ー]*")
PARTICLES = regex.compile(
    r"(?:から|まで|より|など|だけ|しか|ので|のに|けど|けれども?|ほど|さえ|って|[がをにでへとはものやかねよ]){0,2}"
)
CASE_PARTICLES = set("がをにでへは")
SPELT_BY_SOUND = {("わ", "は"), ("お", "を"), ("え", "へ")}
TO_HIRAGANA = {code: code - 0x60 for code in range(ord("ァ"), ord("ヶ") + 1)}
GIVING = {
    "上げる": "out",
    "遣る": "out",
    "差し上げる": "out",
    "呉れる": "in",
    "下さる": "in",
    "貰う": "get",
    "頂く": "get",
}
HONORIFICS = {
    "仰る",
    "いらっしゃる",
    "申す",
    "致す",
    "御座る",
    "召し上がる",
    "伺う",
    "参る",
    "宜しい",
    "為さる",
    "拝見",
    "御",
}
ADJECTIVES = {"形容詞", "形状詞"}
# UniDic's lemmas for the endings that carry each kind of grammar, the weightiest kind first.
ENDINGS = {
    "NEGATION": {"ない", "無い", "ず"},
    "VOICE": {"れる", "られる", "せる", "させる"},
    "TENSE": {"た", "居る", "てる"},
    "STYLE": {"です", "ます"},
}


class Sides(NamedTuple):
    """The whole words that an edit touches, as written and as corrected, and the corrected word before them."""

    written: tuple[Word, ...]
    corrected: tuple[Word, ...]
    previous: Word | None


def sides(text: str, edit: Edit) -> Sides:
    left, right = text[max(edit.start - CONTEXT, 0) : edit.start], text[edit.end : edit.end + CONTEXT]
    before, after = left + edit.original(text) + right, left + edit.replacement + right
    written, corrected = analyse(before), analyse(after)
    # Widen the edit until both readings of the text have a word boundary at each of its ends.
    starts = {word.end for word in written} & {word.end for word in corrected}
    start = max((position for position in starts if position <= len(left)), default=0)
    tails = {len(before) - word.start for word in written} & {len(after) - word.start for word in corrected}
    tail = max((length for length in tails if length <= len(right)), default=0)
    return Sides(
        tuple(word for word in written if start <= word.start < len(before) - tail),
        tuple(word for word in corrected if start <= word.start < len(after) - tail),
        next((word for word in corrected if word.end == start), None),
    )


def reading(words: Sequence[Word]) -> str:
    return "".join(word.reading for word in words).translate(TO_HIRAGANA)


def content(words: Sequence[Word]) -> list[Word]:
    """The words with a meaning of their own. The いる of ている and the ない of 高くない are only grammar."""
    return [
        word
        for index, word in enumerate(words)
        if word.pos not in FUNCTION_CLASSES
        and word.pos != "補助記号"
        and word.lemma != "無い"
        and not (word.lemma == "居る" and index and words[index - 1].lemma == "て")
    ]


def classify(text: str, edit: Edit) -> str:
    start = max(edit.start - CONTEXT, 0)
    return _classify(text[start : edit.end + CONTEXT], edit.shifted(-start))


@lru_cache(maxsize=2**14)
def _classify(text: str, edit: Edit) -> str:
    written, corrected = (unicodedata.normalize("NFKC", side) for side in (edit.original(text), edit.replacement))
    if (written, corrected) in SPELT_BY_SOUND:
        return "SPELL"
    if code := surface_type(written, corrected):
        return "WO" if code == "WO" else "PUNCT"
    if len(written) > 3 and sorted(written) == sorted(corrected):
        return "WO"
    words = sides(text, edit)
    if len({written, corrected} & CASE_PARTICLES) == 2:  # even where MeCab loses its way among kana
        return "PARTICLE"
    if PARTICLES.fullmatch(written) and PARTICLES.fullmatch(corrected) and _is_particle(words, corrected):
        stray = not corrected and written == "の" and words.previous and words.previous.form != "*"
        return "COPULA" if stray else "PARTICLE"
    return _grammar_type(words, written, corrected) or _word_type(words, written, corrected)


def _is_particle(words: Sides, corrected: str) -> bool:
    """Whether the kana are a particle here, and not a piece of a word or the て of a verb."""
    if not corrected:
        return all(word.pos == "助詞" for word in words.corrected) or _lemmas(words.written) == _lemmas(words.corrected)
    after_adjective = words.previous is not None and words.previous.pos == "形状詞"
    return any(
        word.text in corrected and word.lemma != "て" and (word.pos == "助詞" or word.lemma == "だ")
        for word in words.corrected
        if not (after_adjective and word.lemma == "だ")
    )


def _lemmas(words: Sequence[Word]) -> list[str]:
    return [word.lemma for word in content(words)]


def _grammar_type(words: Sides, written: str, corrected: str) -> str | None:
    """The type of an edit that keeps the words and changes their endings."""
    before, after = ((words.previous, *side) if words.previous else side for side in words[:2])
    if _lemmas(before) != _lemmas(after) or not KANA.fullmatch(written + corrected):
        return None
    if reading(words.written) == reading(words.corrected):
        return "SPELL"
    changed = {word.lemma for word in before} ^ {word.lemma for word in after}
    if changed & {"れる", "られる"} and changed & {"せる", "させる"}:
        return "VOICE"
    for code, endings in ENDINGS.items():
        marked = [any(word.lemma in endings for word in side) for side in (before, after)]
        if marked[0] != marked[1] or (code == "TENSE" and changed & endings):
            return code
    head = (content(after) or after or before)[-1]
    if changed and changed <= {"だ", "の"} and not (head.pos == "形状詞" and corrected):
        return "COPULA"
    if head.pos in ADJECTIVES:
        return "ADJ:FORM"
    if head.form != "*":
        return "VERB:FORM"
    if all(word.pos in {"助詞", "助動詞"} for word in (*words.written, *words.corrected)):
        return "COPULA" if changed & {"だ", "です"} or not changed else "PARTICLE"
    return None


def _word_type(words: Sides, written: str, corrected: str) -> str:
    before, after = content(words.written), content(words.corrected)
    if len(before) == len(after) == 1 and transitive_pair(before[0], after[0]):
        return "VOICE"
    changed = {word.lemma for word in before} ^ {word.lemma for word in after}
    if len({GIVING[lemma] for lemma in changed if lemma in GIVING}) > 1:
        return "VOICE"
    if changed & HONORIFICS and len(written + corrected) > 2:
        return "STYLE"
    sound, right_sound = reading(words.written), reading(words.corrected)
    if KANJI.search(written + corrected):
        inside_word = len(written) == len(corrected) == 1 and any(len(KANJI.findall(w.text)) > 1 for w in after)
        if sound == right_sound or (inside_word and len(before) > len(after)):
            return "KANJI"
    elif KANA.fullmatch(written + corrected) and sound and right_sound:
        if after and _inflects(after[0]) and keeps_stem(words.written, after[0]):
            return "ADJ:FORM" if after[0].pos in ADJECTIVES else "VERB:FORM"
        if not after and words.previous and _inflects(words.previous):
            return "ADJ:FORM" if words.previous.pos in ADJECTIVES else "VERB:FORM"
        other_word = len(before) == len(after) == 1 and {before[0].pos, after[0].pos} <= {"動詞", "連体詞", "代名詞"}
        if not other_word and OSA.distance(sound, right_sound) <= (len(right_sound) + 1) // 3:
            return "SPELL"
    return "WORD" if max(len(before), len(after)) <= 2 else "OTHER"


def _inflects(word: Word) -> bool:
    return word.form != "*" or word.pos == "形状詞"


def keeps_stem(written: Sequence[Word], word: Word) -> bool:
    stem = word.dictionary_form[:-1] if word.form != "*" else word.text
    return "".join(piece.text for piece in written).startswith(stem)


def transitive_pair(first: Word, second: Word) -> bool:
    """Two verbs of one root, such as 開く and 開ける."""
    if not (first.pos == second.pos == "動詞" and first.lemma != second.lemma):
        return False
    return first.lemma[0] == second.lemma[0] and bool(KANA.fullmatch(first.lemma[1:] + second.lemma[1:]))
