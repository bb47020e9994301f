import math
from collections.abc import Iterator, Sequence

import regex

from edits.edit import Edit
from edits.grammar import Grammar, MistakeRule, Traits
from edits.languages.english import confusions as known
from edits.languages.english import mistakes, slips
from edits.languages.english.lexicon import frequency, inflections, is_british_spelling, is_word, respellings, tags

PAST_WORDS = {"was", "were", "did", "didn't", "wasn't", "weren't", "could", "couldn't", "yesterday", "ago"}
PRESENT_WORDS = {"am", "is", "are", "do", "does", "don't", "doesn't", "can", "can't", "will", "i'm", "it's", "has"}
CASUAL = {"gonna", "wanna", "gotta", "kinda", "sorta", "dunno", "lol", "omg", "haha", "hahaha", "ok", "yay", "ugh"}
CASUAL |= {"btw", "yeah", "yep", "nope", "tbh", "yummy", "y'all", "ain't", "idk", "hmm", "wow", "phew", "oops"}
STRETCHED = regex.compile(r"(\w)\1\1")
EXPANDED = [("n't", " not"), ("'m", " am"), ("'re", " are"), ("'ve", " have"), ("'ll", " will"), ("'s", " is")]
COMMON_COUNT = 1e10
# Where two forms are spelt alike, the first name counts.
FORM_NAMES = {"NN": "base", "VB": "base", "JJ": "base", "NNS": "s", "VBZ": "s", "VBD": "past", "VBN": "participle"}
FORM_NAMES |= {"VBG": "ing", "JJR": "er", "JJS": "est"}


class EnglishGrammar(Grammar):
    foreign = regex.compile(r"[^\P{L}\p{Latin}]+")

    def mistake_rules(self, text: Sequence[str]) -> list[MistakeRule]:
        return [*mistakes.RULES, *slips.RULES]

    def alternatives(self, sentence: str, start: int, end: int) -> Iterator[Edit]:
        for match in known.WORD.finditer(sentence):
            if match.end() <= start or match.start() >= end:
                continue
            text, word = match[0], known.plain(match[0])
            yield from (Edit(*match.span(), form) for form in self.forms(text))
            for other in _other_words(word):
                yield Edit(*match.span(), known.cased_like(text, other))
            if match.start() == 0:
                rest = text if text == "I" else text.lower()
                yield from (Edit(0, match.end(), f"{added} {rest}") for added in ["The", "A", "An", "It"])
            else:
                added_words = [*known.ARTICLES, *known.PREPOSITIONS]
                yield from (Edit(match.start(), match.start(), added + " ") for added in added_words)
            if following := known.WORD.match(sentence, match.end() + 1):
                if word in known.FUNCTION_WORDS and match.start() == 0:
                    yield Edit(0, following.end(), known.cased_like(text, following[0]))
                if match.start() and sentence[match.end()] == " ":
                    yield Edit(match.start(), following.end(), f"{following[0]} {text}")
                if frequency(text + following[0]):
                    yield Edit(match.start(), following.end(), text + following[0])

    def forms(self, word: str) -> list[str]:
        inflected = [known.cased_like(word, form) for form in inflections(word).values()]
        return [word[0].swapcase() + word[1:], *inflected]

    def relation(self, word: str, other: str) -> str | None:
        if not (word.isalpha() and other.isalpha()) or word == other:
            return None
        if word.lower() == other.lower():
            return "lower" if other.islower() else "capital"
        word, other = word.lower(), other.lower()
        if word in known.FUNCTION_WORDS:
            return None  # common enough to be learned one by one
        if not is_word(word):
            return "respelt"
        forms = inflections(word)
        name = next((name for tag, name in FORM_NAMES.items() if forms.get(tag) == other), None)
        return name or ("derived" if other in known.relatives(word) else None)

    def traits(self, sentence: str) -> Traits:
        words = [known.plain(word) for word in known.WORD.findall(sentence)]
        past = present = 0
        for before, word in zip(["", *words], words, strict=False):
            own_tags = tags(word) if before in known.SUBJECTS | {"and"} else set()
            past += word in PAST_WORDS or ("VBD" in own_tags and "VB" not in own_tags)
            present += word in PRESENT_WORDS or bool(own_tags & {"VB", "VBZ"} and "VBD" not in own_tags)
        return Traits(past=(past - present) / max(past + present, 1))

    def commonness(self, sentence: str, start: int, end: int) -> float:
        counts = [frequency(word) or 1e5 * is_word(word) for word in known.WORD.findall(sentence, start, end)]
        return min(math.log1p(min(counts, default=COMMON_COUNT)) / math.log(COMMON_COUNT), 1.0)

    def is_written_in(self, sentence: str) -> bool:
        words = [word for word in known.WORD.findall(sentence) if len(word) > 2 and word.islower()]
        english = sum(frequency(word) > 1e6 or ("'" in word and is_word(word)) for word in words)
        return super().is_written_in(sentence) and (len(words) < 4 or 5 * english > 2 * len(words))

    def verbatim(self, sentence: str) -> list[tuple[int, int]]:
        own = [
            match.span()
            for match in known.WORD.finditer(sentence)
            if known.plain(match[0]) in CASUAL or STRETCHED.search(match[0]) or not known.plain(match[0]).isascii()
        ]
        return super().verbatim(sentence) + own

    def allows(self, sentence: str, edit: Edit) -> bool:
        original = edit.original(sentence)
        written, corrected = (known.WORD.findall(known.plain(side)) for side in (original, edit.replacement))
        if not super().allows(sentence, edit) or self.foreign.search(edit.replacement):
            return False
        if _only_restyled(original, edit.replacement) or _changes_a_name(sentence, edit):
            return False
        loses_opening_capital = not edit.start and original[:1].isupper() and edit.replacement[:1].islower()
        if loses_opening_capital or _drops_a_run_in_word(written, corrected):
            return False
        if not original and edit.replacement == "." and any(end == edit.start for _, end in self.verbatim(sentence)):
            return False  # "lol" or an emoji ends a sentence well enough
        if not all(is_word(word) or word in written or "'" in word for word in corrected):
            return False
        content = [word for word in written if word not in known.FUNCTION_WORDS and "'" not in word]
        return len(corrected) >= len(content) or "".join(written) == "".join(corrected)


def _drops_a_run_in_word(written: list[str], corrected: list[str]) -> bool:
    """Two words typed with no space between them want the space, not the loss of one."""
    if len(written) != 1 or len(corrected) != 1 or is_word(written[0]):
        return False
    rests = {written[0].removeprefix(corrected[0]), written[0].removesuffix(corrected[0])}
    return any(len(rest) > 3 and is_word(rest) for rest in rests)


def _other_words(word: str) -> list[str]:
    others = [*known.WORD_PARTNERS.get(word, []), *known.confused_verbs(word)]
    if word in known.WRONG_PREPOSITIONS:
        others += known.PREPOSITIONS
    if word in known.ARTICLES:
        others += known.ARTICLES
    if word not in known.FUNCTION_WORDS:
        others += known.relatives(word)
        others += respellings(word) if frequency(word) < 3e6 else respellings(word, 3)
    if not frequency(word):
        # A regular ending on an irregular word, or two words run together.
        stems = [regex.sub(ending, "", word) for ending in ("ed$", "d$", "s$", r"(?<=(.))\1ed$")]
        others += [form for stem in stems for form in inflections(stem).values()]
        halves = [(word[:i], word[i:]) for i in range(1, len(word))]
        others += [" ".join(pair) for pair in halves if min(map(frequency, pair)) > 2e7]
    others += [f"{word[:-i]}'{word[-i:]}" for i in (1, 2) if word[-i:] in {"s", "t", "m", "ve", "re", "ll"}]
    return others


def _only_restyled(original: str, replacement: str) -> bool:
    """Contractions, the shape of an apostrophe and British spelling are the writer's choice."""
    written, corrected = (side.strip().replace("’", "'") for side in (original, replacement))
    if written == corrected:
        return bool(written)
    if is_british_spelling(written, corrected) or (is_word(written) and is_british_spelling(corrected, written)):
        return True
    for short, full in [("can't", "cannot"), ("won't", "will not"), *EXPANDED]:
        written, corrected = written.replace(short, full), corrected.replace(short, full)
    return written == corrected


def _changes_a_name(sentence: str, edit: Edit) -> bool:
    """A capitalised word inside a sentence may lose its capital, or a slip if it is a long, common word."""
    corrected = known.WORD.findall(edit.replacement.lower())
    for match in known.WORD.finditer(sentence, edit.start, edit.end):
        name = known.plain(match[0])
        inside = known.WORD.search(sentence, 0, match.start()) is not None
        if inside and match[0][0].isupper() and name not in known.FUNCTION_WORDS:
            kept = any(word.startswith(name.removesuffix("s")) for word in corrected) and is_word(name)
            respelt = len(name) > 5 and not is_word(name) and any(frequency(word) > 5e6 for word in corrected)
            if not (kept or respelt or name + "'s" in corrected):
                return True
    return False
