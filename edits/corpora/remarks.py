"""What a corrector added that is not the correction.

A remark takes the text further from what the learner wrote, and the learner's own brackets and words do not.
So each rule tries the readings of a doubtful stretch, and keeps the one that is nearest to the learner's sentence.
"""

import re
from collections.abc import Iterable

from rapidfuzz.distance import Indel, Levenshtein

KIND_WORDS = (
    r"(?:(?:it|this|that|this sentence|your sentence)(?:'s| is) )?(?:very |all |looks |sounds |also )?"
    r"(?:o\.?k\.?(?:ay)?|good(?: job| sentence)?|fine|perfect|great(?: job)?|nice|correct|excellent|well done|natural"
    r"|no (?:problem|mistake|error|correction)s?(?: needed)?)(?:です|だよ)?"
    r"|(?:これで|この文は|とても)?(?:オッケー|完璧|かんぺき|パーフェクト|正解|大丈夫|上手|自然|いい|良い|正しい|素晴らしい)"
    r"(?:です)?[よね]?|(?:問題|間違い)(?:は?ありません|ない(?:です)?|なし)|よくできました|[○◯〇◎👍✓]"
)
FLOURISH = r"[\s.!。！~〜～♪☆★^_:;)）☺👍]*+"
PRAISE = re.compile(rf"[\s(（\[【←→]*+(?:(?:{KIND_WORDS})[,、]?{FLOURISH}[\]】]?){{1,3}}", re.IGNORECASE)
# With no full stop before it, only a word that no sentence would end in: “I feel good” is a correction.
SHOUTED = re.compile(r"(?:(?<=[ぁ-ヿ一-鿿]) ?(?i:ok|good)|(?<=[a-z]) (?:OK|GOOD))[.!。！]*$")
BRACKETED = re.compile(
    r" ?(?:[(（]((?:[^()（）]|[(（][^()（）]*[)）])*+)(?:[)）]|$)|[\[【〔［]([^\[\]【】〔〕［］]*+)[\]】〕］])"
)
OPENING = re.compile(r"[(（\[【〔［]")
SLASH = re.compile(r"\s*[/／]\s*")
WORD_CHOICE = re.compile(r"(?<![\w/])[^\W\d]+(?:['’]\w+)?(?: ?/ ?[^\W\d]+(?:['’]\w+)?)+(?![\w/])")
ARROW = re.compile(r"\s*(?:[→⇒]|[-=]+>)\s*")
ASIDE = re.compile(
    r"(?<=[。！？])(?=[^。！？!?」』）])|(?<=[.!?]) (?=\S\S)|(?<=[a-z][.!?])(?=OK|GOOD|Good)"
    r"|(?<!\s)\s?(?=[←※＊*→⇒]|<-|//|[-=]>)"
)
LONGEST_CHOICE = 25  # characters


def is_praise(text: str) -> bool:
    return bool(PRAISE.fullmatch(text))


def without_remarks(source: str, target: str, rules: list[str]) -> str:
    """The correction itself. Adds to `rules` those that changed it."""
    if OPENING.search(target):
        target = _without_brackets(source, target, rules)
    if ARROW.search(target) and not ARROW.search(source):
        quoted, corrected = ARROW.split(target, maxsplit=1)
        if quoted in {"", source} and Indel.normalized_similarity(source, corrected) > 0.5:  # “wrong → right”
            target = corrected
            rules.append("remark")
    target = _without_aside(source, target, rules)
    if "/" in target and "/" not in source:
        chosen = _choose_words(source, target)
        if chosen != target:
            rules.append("alternatives")
        target = chosen
    return target.strip()


def _nearest(source: str, readings: Iterable[str]) -> str:
    return min(readings, key=lambda reading: Levenshtein.distance(source, reading))


def _without_brackets(source: str, target: str, rules: list[str]) -> str:
    own, found = list(BRACKETED.finditer(source)), list(BRACKETED.finditer(target))
    if len(own) == len(found) and all(_place(mine) == _place(theirs) for mine, theirs in zip(own, found, strict=True)):
        return target
    for match in reversed(found):
        before, after = target[: match.start()], target[match.end() :]
        inside, space = (match[1] or match[2] or "").strip(), " " * match[0].startswith(" ")
        choices = SLASH.split(inside)
        readings = {target: ""} if own else {}
        within_sentence = after or before[-1:].isalnum()
        if len(choices) > 1 and within_sentence and max(map(len, choices)) <= LONGEST_CHOICE:
            readings |= {before + space + choice + after: "alternatives" for choice in choices}
        else:
            readings[before + after] = "praise" if is_praise(inside) else "brackets"
            if after:
                readings[before + space + inside + after] = "alternatives"
        target = _nearest(source, readings)
        if readings[target]:
            rules.append(readings[target])
    return target.strip()


def _place(match: re.Match[str]) -> tuple[bool, bool]:
    return match.start() == 0, match.end() == len(match.string)


def _without_aside(source: str, target: str, rules: list[str]) -> str:
    """Cuts off what follows the sentence's end or an arrow, if little of it answers to anything in the source."""
    cuts = [match.start() for match in ASIDE.finditer(target, 1)]
    if target[-1:] in "KDkd.!。！" and (shouted := SHOUTED.search(target, max(0, len(target) - 10))):
        cuts.append(shouted.start())
    if not cuts:
        return target
    kept = _nearest(source, (target[:cut] for cut in cuts))
    aside = target[len(kept) :]
    if Levenshtein.distance(source, target) - Levenshtein.distance(source, kept) < 0.7 * len(aside):
        return target
    rules.append("praise" if is_praise(aside) else "remark")
    return kept


def _choose_words(source: str, target: str) -> str:
    """“a big/large dog”. Where words have no spaces, nothing shows where such choices begin and end."""
    for match in reversed(list(WORD_CHOICE.finditer(target))):
        if max(match[0]) < "\u0e00":
            before, after = target[: match.start()], target[match.end() :]
            target = _nearest(source, (before + word + after for word in SLASH.split(match[0])))
    return target
