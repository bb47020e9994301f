"""From an entry as it was typed to pairs that are fit to train on, with each rule's verdict on each."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from rapidfuzz.distance import Indel

from edits.corpora import markup
from edits.corpora.entry import Entry
from edits.corpora.remarks import is_praise, without_remarks
from edits.corpora.scripts import can_be, evident_language, learnt_language, scripts
from edits.languages import get_language

REPAIRS = ("markup", "html", "characters", "tokenised", "approval", "praise", "brackets", "alternatives", "remark")
DROPS = (
    *("unreviewed", "empty", "too_long", "open_strike", "struck_out", "language", "url"),
    *("only_remark", "choices", "length", "rewrite", "repeated"),
)
LONGEST_SENTENCE = 1000  # characters; its correction may be four times that, with its tags
LEAST_ALIKE = {True: 0.45, False: 0.33}  # with and without spaces; unrelated sentences share about this much
UNKNOWN = "und"
URL = re.compile(r"https?://|www\.\w")


class Cleaned(NamedTuple):
    """One correction of one sentence, or a sentence that has none. A pair that is dropped has that rule last."""

    language: str
    sentence: int
    correction: int | None
    source: str
    target: str
    rules: list[str]

    @property
    def kept(self) -> bool:
        return not self.rules or self.rules[-1] in REPAIRS


def clean(entry: Entry) -> list[Cleaned]:
    pairs: list[Cleaned] = []
    untouched = []
    for index, written in enumerate(entry.sentences):
        found = list(_sentence(entry, index, written))
        pairs += found
        if found[0].correction is None:
            untouched.append(found[0])
    if len(untouched) == len(pairs):  # nobody read it, so nothing says that its sentences are right
        for pair in untouched:
            pair.rules[:] = ["unreviewed"]
    return pairs


def _sentence(entry: Entry, index: int, written: str) -> Iterator[Cleaned]:
    own_rules: list[str] = []
    source = _plain(written[: 4 * LONGEST_SENTENCE], entry, own_rules) or ""
    corrections = [(k, text) for k, text in enumerate(entry.corrections[index]) if markup.COLOUR.sub("", text).strip()]
    language = learnt_language(source, entry.languages, entry.native)
    if not language and (corrections or not entry.languages):  # then the label is wrong or missing
        evident = evident_language(source)
        language = evident if evident != entry.native else None
    fault = _fault(source, language, written)
    code = language or next(iter(entry.languages), UNKNOWN)
    seen = set()
    for number, corrected in corrections:
        rules = own_rules.copy()
        target = "" if fault else _target(source, corrected, entry, rules)
        if verdict := fault or _verdict(source, target, code, rules) or (target in seen and "repeated"):
            rules.append(verdict)
        seen.add(target)
        yield Cleaned(code, index, number, source, target or "", list(dict.fromkeys(rules)))
    if not corrections:
        yield Cleaned(code, index, None, source, source, [*own_rules, fault] if fault else own_rules)


def _fault(source: str, language: str | None, written: str) -> str:
    if len(source) > LONGEST_SENTENCE or len(written) > 4 * LONGEST_SENTENCE:
        return "too_long"
    if not any(map(str.isalpha, source)):
        return "empty"
    return "url" if URL.search(source) else "" if language else "language"


def _plain(text: str, entry: Entry, rules: list[str]) -> str | None:
    # Most text needs none of this, and a dump has millions of sentences, so each step has a quick test first.
    if ("<" in text or "&" in text) and text != (text := markup.without_html(text)):
        rules.append("html")
    if "[" in text:
        if (untagged := markup.without_tags(text)) is None:
            return None
        if text != (text := untagged):
            rules.append("markup")
    if markup.UNTIDY.search(text) and text != (text := markup.tidied(text)):
        rules.append("characters")
    text = " ".join(text.split())
    if entry.tokenised and text != (text := markup.detokenised(text)):
        rules.append("tokenised")
    return text


def _target(source: str, corrected: str, entry: Entry, rules: list[str]) -> str | None:
    if len(corrected) > 4 * LONGEST_SENTENCE:
        return corrected[: 4 * LONGEST_SENTENCE]  # for the length rule to drop
    target = _plain(corrected, entry, rules)
    if not target or target == source:
        return target
    if "markup" in rules and not markup.SPACE_BEFORE_STOP.search(source):  # left by a word that was struck out
        target = markup.SPACE_BEFORE_STOP.sub("", target)
    if is_praise(target) and Indel.normalized_similarity(source.lower(), target.lower()) < 0.6:
        rules.append("approval")
        return source
    return without_remarks(source, target, rules)


def _verdict(source: str, target: str | None, language: str, rules: list[str]) -> str:
    """The rule that drops the pair, if one does."""
    if target is None:
        return "open_strike"
    if target == source or not target:
        if "remark" in rules or "brackets" in rules:  # “what do you mean?” does not say that it was right
            return "only_remark"
        return "" if target else "struck_out"
    if URL.search(target):
        return "url"
    if ("/" in target or "／" in target) and not ("/" in source or "／" in source):
        return "choices"
    if len(target) >= 2 * len(source) or len(source) >= 2 * len(target):
        return "length"
    if Indel.normalized_similarity(source.lower(), target.lower()) < LEAST_ALIKE[get_language(language).spaced]:
        return "rewrite" if any(can_be(language, script, target) for script in scripts(target)) else "language"
    return ""
