"""Rules that put slips of spelling, typing and punctuation into correct English."""

from collections.abc import Iterator
from random import Random
from string import ascii_lowercase

import regex

from edits.edit import Edit
from edits.grammar import MistakeRule
from edits.languages.english import confusions as known
from edits.languages.english.lexicon import is_word, tags
from edits.languages.english.tokens import content_words, tokens

SOUND_SLIPS = [("l", "r"), ("r", "l"), ("b", "v"), ("v", "b"), ("c", "s"), ("s", "c"), ("ph", "f"), ("th", "t")]
SOUND_SLIPS += [("ie", "ei"), ("ei", "ie"), ("ea", "e"), ("ou", "o"), ("y", "i"), ("ful", "full"), ("ti", "ci")]
SOUND_SLIPS += [("a", "e"), ("e", "a"), ("e", "i"), ("i", "e"), ("o", "a"), ("o", "u"), ("u", "a"), ("gh", "")]
COMPOUND = regex.compile(r"\b(?:some|any|every|can|with|them|him|your|how|there|now|further|more|over|week)\K(?=\w{3})")
OPENING_COMMA = regex.compile(
    r"(?:^\w+(?: \w+){0,3}|^(?:If|When|Although|After|Because|While|Since|As)\b[^,]+)\K,(?= )"
)


def misspelling(sentence: str, random: Random) -> Iterator[Edit]:
    for token in content_words(sentence):
        if len(word := token.word) < 5:
            continue
        i = random.randrange(1, len(word) - 1)
        slips = [
            word[:i] + word[i + 1 :],
            word[:i] + word[i] + word[i:],
            word[:i] + word[i + 1] + word[i] + word[i + 2 :],
        ]
        slips += [regex.sub(r"(.)\1", r"\1", word, count=1)] * 2
        slips += [word[0] + word[1:].replace(right, wrong, 1) for right, wrong in SOUND_SLIPS]
        if slips := [slip for slip in slips if not is_word(slip)]:
            yield token.becomes(random.choice(slips))


def typing_slip(sentence: str, random: Random) -> Iterator[Edit]:
    """In any word, and it may make another word, as `the` makes `he`."""
    for token in tokens(sentence):
        if len(word := token.text) > 2 and token.word not in known.COMMON_NAMES and (word.islower() or not token.start):
            i, key = random.randrange(len(word) - 1), random.choice(ascii_lowercase)
            slips = [word[:-1], word[: i + 1] + key + word[i + 2 :], word[: i + 1] + key + word[i + 1 :]]
            slips += [word[:i] + word[i + 1 :], word[:i] + word[i + 1] + word[i] + word[i + 2 :]]
            yield Edit(token.start, token.end, random.choice(slips))


def wrong_spacing(sentence: str, random: Random) -> Iterator[Edit]:
    for token in tokens(sentence):
        if token.after and random.random() < 0.1:
            yield Edit(token.end, token.end + 1, "")
        elif is_word(token.word) and (compound := COMPOUND.match(sentence, token.start)):
            yield Edit(compound.end(), compound.end(), " ")
    yield from (Edit(*match.span(), " ") for match in regex.finditer(r"(?<=[a-z])-(?=[a-z])", sentence))


def wrong_case(sentence: str, random: Random) -> Iterator[Edit]:
    for token in tokens(sentence):
        if token.text[0].isupper() and token.word not in known.COMMON_NAMES:
            yield Edit(token.start, token.end, token.text.lower())
        elif token.text.islower() and random.random() < (0.02 if token.before else 0.3):
            yield Edit(token.start, token.end, token.text.capitalize())


def wrong_apostrophe(sentence: str, random: Random) -> Iterator[Edit]:
    for token in tokens(sentence):
        if "'" in token.word:
            yield Edit(token.start, token.end, regex.sub("['’]", "", token.text))
            if token.word.endswith("'s") and token.word[:-2] not in known.FUNCTION_WORDS:
                yield Edit(token.end - 2, token.end, "")
        elif tags(token.word) == {"NNS"} and token.word.endswith("s") and random.random() < 0.1:
            yield Edit(token.end - 1, token.end - 1, "'")


def wrong_comma(sentence: str, random: Random) -> Iterator[Edit]:
    for match in OPENING_COMMA.finditer(sentence):
        yield from [Edit(*match.span(), "")] * 4
    yield from (Edit(*match.span(), "") for match in regex.finditer(r",(?= )", sentence))
    for token in tokens(sentence):
        if token.before and token.word in {"that", "what", "if", "is", "who", "how"} and random.random() < 0.4:
            yield Edit(token.start - 1, token.start - 1, ",")


RULES = [
    MistakeRule(7, misspelling),
    MistakeRule(3, typing_slip),
    MistakeRule(2, wrong_spacing),
    MistakeRule(3, wrong_case),
    MistakeRule(2, wrong_apostrophe),
    MistakeRule(8, wrong_comma),
]
