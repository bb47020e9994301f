"""Which language a sentence is in, as far as its script and its entry's labels tell."""

import re
from functools import cache, lru_cache

import regex
from babel.core import get_global

from edits.languages import language_names
from edits.languages.english.word_classes import FUNCTION_WORDS

OTHER_SCRIPTS = "Cyrl Arab Thai Grek Hebr Deva Beng Taml Telu Geor Armn Khmr Laoo Mymr Tibt Ethi Sinh"
RUN = regex.compile(
    r"(?P<Hani>[\p{Han}\p{Hiragana}\p{Katakana}ー]+)|(?P<Latn>\p{Latin}+)|(?P<Kore>\p{Hangul}+)|"
    + "".join(rf"(?P<{script}>\p{{{script}}}+)|" for script in OTHER_SCRIPTS.split())
    + r"(?P<Zzzz>\p{L})"
)
KANA = re.compile("[ぁ-ゖァ-ヺ]")
WORD = re.compile(r"\w+")
ONLY_USER = {"Jpan": "ja", "Kore": "ko", "Thai": "th", "Grek": "el", "Geor": "ka", "Armn": "hy"}
LONGEST_WITHOUT_KANA = 9  # characters; Japanese titles are often all kanji, but its sentences are not
LATIN_WORD = 3  # is worth this many characters of a script without spaces, unless it may be a name
# Without those that are everyday words of other European languages too.
ENGLISH_WORDS = FUNCTION_WORDS - {
    *["a", "all", "am", "an", "as", "do", "has", "he", "her", "in", "me", "mine", "no", "on", "or", "per", "so"],
    *["us", "via", "was", "will"],
}
LANG8_NAMES = {
    **dict.fromkeys(["mandarin", "traditional chinese", "simplified chinese"], "zh"),
    "azerbaijanian": "az",
    "bengali": "bn",
    "farsi": "fa",
    "gaelic": "gd",
    "haitian": "ht",
    "laotian": "lo",
    "malaysian": "ms",
    "panjabi": "pa",
    "sinhalese": "si",
    "tagalog": "fil",
}


@lru_cache(maxsize=4096)
def language_codes(names: str) -> list[str]:
    """“English,Portuguese(Brazil)” gives en and pt. “Unknown” gives none."""
    codes = {name.lower(): code for code, name in language_names().items()} | LANG8_NAMES
    listed = [name.strip() for name in re.split(r"[,;/]", re.sub(r"\([^()]*\)", "", names.lower()))]
    return list(dict.fromkeys(codes[name] for name in listed if name in codes))


@cache
def script_of(code: str) -> str:
    likely: str = get_global("likely_subtags").get(code, "__")
    script = likely.split("_")[1]
    return "Hani" if script in {"Hans", "Hant"} else script if script in {*RUN.groupindex, "Jpan"} else "Zzzz"


def scripts(sentence: str) -> list[str]:
    """Those that a fair share of it is written in, the main one first."""
    if sentence.isascii():
        return ["Latn"] if sentence.lower() != sentence.upper() else []
    weights: dict[str, int] = {}
    for run in RUN.finditer(sentence):
        script = str(run.lastgroup)
        weight = len(run[0]) if script != "Latn" else 1 if run[0].istitle() and run[0] != "I" else LATIN_WORD
        weights[script] = weights.get(script, 0) + weight
    if "Hani" in weights and KANA.search(sentence):
        weights["Jpan"] = weights.pop("Hani")
    if len(weights) == 1:
        return list(weights)
    fair = sum(weights.values()) / 4
    return sorted((script for script in weights if weights[script] >= fair), key=lambda script: -weights[script])


def can_be(code: str, script: str, sentence: str) -> bool:
    own = script_of(code)
    return own == script or (own == "Jpan" and script == "Hani" and len(sentence) <= LONGEST_WITHOUT_KANA)


def learnt_language(sentence: str, learning: list[str], native: str) -> str | None:
    """Which of the languages being learnt the sentence is in, if any. One with no letters could be any."""
    found = scripts(sentence)
    if not found:
        return learning[0] if learning else None
    for script in found:
        fitting = [code for code in learning if can_be(code, script, sentence)]
        if script == "Latn" and native and script_of(native) == "Latn" and native not in fitting:
            fitting.append(native)  # learners often write their own language beside the one they learn
        if len(fitting) > 1 and "en" in fitting and (english := looks_english(sentence)) is not None:
            fitting = [code for code in fitting if (code == "en") == english]
        if fitting and fitting[0] in learning:
            return fitting[0]
    return None


def evident_language(text: str) -> str | None:
    """The language of a text that has no label, where there is little doubt."""
    script = next(iter(scripts(text)), "")
    return "en" if script == "Latn" and looks_english(text) else ONLY_USER.get(script)


def looks_english(text: str) -> bool | None:
    """None if there are too few words to tell."""
    words = WORD.findall(text.lower())
    found = sum(word in ENGLISH_WORDS for word in words)
    if found >= max(2, len(words) / 6):
        return True
    return False if found <= len(words) / 20 and len(words) >= 7 else None
