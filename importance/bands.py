"""What a teacher sees of a score: a band in words, and a short reason. Needs no torch."""

from enum import IntEnum
from typing import NamedTuple


class Band(IntEnum):
    FORM_ONLY = 0
    BLURS_MEANING = 1
    CHANGES_MEANING = 2


class Importance(NamedTuple):
    score: float  # from 0 to 1, comparable across diaries
    band: Band
    reason: str  # a key of REASONS


BAND_NAMES = {
    Band.CHANGES_MEANING: {"en": "Changes the meaning", "ja": "意味が変わる"},
    Band.BLURS_MEANING: {"en": "Blurs the meaning", "ja": "意味があいまいになる"},
    Band.FORM_ONLY: {"en": "Form only", "ja": "形だけの誤り"},
}

# Each reason states what the edit does, so it stays true when a teacher overrules the band.
REASONS = {
    "unchanged": {"en": "changes nothing", "ja": "何も変わらない"},
    "negation": {"en": "reverses the negation", "ja": "肯定と否定が逆になる"},
    "roles": {"en": "affects who does what to whom", "ja": "だれが何をするかに関わる"},
    "person": {"en": "points to someone or something else", "ja": "指す人やものが変わる"},
    "quantity": {"en": "gives another number", "ja": "数が変わる"},
    "link": {"en": "changes how the ideas are linked", "ja": "前後のつながりが変わる"},
    "time": {"en": "changes the tense or aspect", "ja": "時制やアスペクトが変わる"},
    "modality": {"en": "changes what is possible, wanted or certain", "ja": "可能・希望・確かさが変わる"},
    "other_word": {"en": "reads as a different word", "ja": "別の言葉として読める"},
    "opposite": {"en": "says the opposite", "ja": "逆の意味になる"},
    "limit": {"en": "changes a limit or a comparison", "ja": "範囲や比べ方が変わる"},
    "number": {"en": "changes one or many", "ja": "単数か複数かが変わる"},
    "verb": {"en": "changes the tense or a helping verb", "ja": "時制や助動詞が変わる"},
    "missing": {"en": "a word is missing", "ja": "言葉が足りない"},
    "extra": {"en": "a word is not needed", "ja": "余分な言葉がある"},
    "relation": {"en": "changes how the words relate", "ja": "言葉どうしの関係が変わる"},
    "order": {"en": "the same words in another order", "ja": "同じ言葉で順番が違う"},
    "rewording": {"en": "puts it in other words", "ja": "別の言い方になる"},
    "form": {"en": "the same word in another form", "ja": "同じ言葉で形が違う"},
    "grammar": {"en": "a small grammar word", "ja": "文法上の小さな語の違い"},
    "spelling": {"en": "a difference in spelling", "ja": "表記の違い"},
    "marks": {"en": "only punctuation, capitals or spaces", "ja": "句読点・大文字・スペースだけの違い"},
}
