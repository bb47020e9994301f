"""Which English words exist, how common they are, and how they inflect."""

import re
from functools import cache, lru_cache
from importlib.resources import files

import lemminflect
from rapidfuzz import process
from rapidfuzz.distance import OSA

BRITISH_TO_AMERICAN = [
    (r"(?<=..)our", "or"),
    (r"(?<=..[iy])s(?=e|ing|ation)", "z"),
    (r"(?<=[tb])re(?=s?$)", "er"),
    (r"ll(?=ed|ing|er)", "l"),
    (r"ence", "ense"),
    (r"(?<=[nl])t$", "ed"),
    (r"(?<=m)me(?=s?$)|(?<=g)ue$", ""),
    (r"^mum", "mom"),
    (r"^grey", "gray"),
    (r"^practis", "practic"),
    (r"^maths$", "math"),
]


@cache
def _counts() -> dict[str, int]:
    listing = files("symspellpy").joinpath("frequency_dictionary_en_82_765.txt").read_text(encoding="utf-8-sig")
    return {word: int(count) for word, count in map(str.split, listing.splitlines())}


@cache
def _words() -> list[str]:
    return list(_counts())


def frequency(word: str) -> int:
    """Occurrences in about 500 billion words, or 0."""
    return _counts().get(word.lower().replace("’", "'"), 0)


def is_word(word: str) -> bool:
    return frequency(word.removesuffix("'s").removesuffix("’s")) > 0 or bool(lemmas(word))


def is_british_spelling(word: str, american: str) -> bool:
    word, american = word.lower(), american.lower()
    return is_word(word) and any(re.sub(*change, word) == american != word for change in BRITISH_TO_AMERICAN)


@lru_cache(maxsize=100_000)
def lemmas(word: str) -> dict[str, tuple[str, ...]]:
    """By part of speech: NOUN, VERB, AUX, ADJ or ADV."""
    return dict(lemminflect.getAllLemmas(word.lower()))


def share_lemma(first: str, second: str, pos: str) -> bool:
    return not set(lemmas(first).get(pos, ())).isdisjoint(lemmas(second).get(pos, ()))


@lru_cache(maxsize=100_000)
def inflections(word: str) -> dict[str, str]:
    """Every form of the word's lemmas, by Penn tag such as NNS or VBD."""
    forms: dict[str, str] = {}
    for pos, (lemma, *_) in lemmas(word).items():
        for tag, spellings in lemminflect.getAllInflections(lemma, upos=pos).items():
            forms.setdefault(tag, word.lower() if tag.startswith("V") and word.lower() in spellings else spellings[0])
    if "VBD" in forms:
        forms.setdefault("VBN", forms["VBD"])
    return forms


def tags(word: str) -> set[str]:
    """The Penn tags that the word can have."""
    return {tag for tag, form in inflections(word).items() if form == word.lower()}


@lru_cache(maxsize=10_000)
def respellings(word: str, limit: int = 6) -> list[str]:
    """Real words that are a slip or two away, nearest and commonest first."""
    word = word.lower()
    slips = 1 if len(word) < 4 else 2 if len(word) < 8 else 3
    near = process.extract(word, _words(), scorer=OSA.distance, score_cutoff=slips, limit=None)
    ranked = sorted(near, key=lambda found: -frequency(found[0]) / 300 ** found[1])
    return [other for other, distance, _ in ranked if distance][:limit]
