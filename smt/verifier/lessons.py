"""Which pairs teach what. The judge must learn on pairs that neither the tagger nor the phrase table has seen."""

import zlib
from collections.abc import Sequence
from random import Random

from edits.files import Pair
from edits.languages import Language
from smt.synthesis import likest, synthesise

HELD_OUT_PERCENT = 35
MOST_HELD_OUT = 5000
FINE_PAIRS = 10_000  # at most, or a quarter of the synthetic ones if that is more
FINE_PASSES = 2
FEWEST_TOKENS = 3
LONGEST_SENTENCE = 300  # characters


def is_sentence(pair: Pair, language: Language) -> bool:
    """A word list teaches the phrase table, but has no context to teach a verifier with."""
    return len(language.tokens(pair.source)) >= FEWEST_TOKENS and len(pair.source) <= LONGEST_SENTENCE


def is_thorough(pair: Pair, language: Language) -> bool:
    """A weight below 1 marks a rough pair, such as a synthetic one, or one with errors left in."""
    return pair.weight >= 1 and is_sentence(pair, language)


def held_out(pairs: Sequence[Pair], language: Language) -> set[str]:
    """The targets of the pairs to keep for the judge. Chosen by hash, so that copies of a sentence stay together."""
    draws = {pair.target: zlib.crc32(pair.target.encode()) % 100 for pair in pairs if is_thorough(pair, language)}
    chosen = sorted((draw, target) for target, draw in draws.items() if draw < HELD_OUT_PERCENT)
    return {target for _, target in chosen[:MOST_HELD_OUT]}


def synthetic_pairs(pairs: Sequence[Pair], text: Sequence[str], language: Language, size: int, seed: int) -> list[Pair]:
    """Up to `size` of them. They name no writer, so private pairs have no part in their making."""
    public = [pair for pair in pairs if pair.writer is None]
    typical = [pair for pair in pairs if is_thorough(pair, language)] or pairs
    if not size or not typical:
        return []
    sentences = likest(text or [pair.target for pair in public], typical, language, size, seed)
    return list(synthesise(sentences, public, language, seed))


def rough_lesson(pairs: Sequence[Pair], text: Sequence[str], language: Language, size: int, seed: int) -> list[Pair]:
    """The tagger's first lesson: `size` synthetic pairs, and up to as many real ones."""
    random = Random(seed)
    synthetic = synthetic_pairs(pairs, text, language, size, seed)
    real = [pair for pair in pairs if is_sentence(pair, language)]
    lesson = synthetic + random.sample(real, min(len(real), size))
    random.shuffle(lesson)
    return lesson


def fine_lesson(pairs: Sequence[Pair], language: Language, size: int, seed: int) -> list[Pair]:
    """Its second: the thorough pairs, and beside them their corrected sides with new errors."""
    random = Random(seed)
    thorough = [pair for pair in pairs if is_thorough(pair, language)]
    thorough = random.sample(thorough, min(len(thorough), max(FINE_PAIRS, size // 4)))
    lesson = []
    for turn in range(FINE_PASSES):
        targets = [pair.target for pair in thorough[turn::FINE_PASSES]]
        mixed = [*thorough, *synthesise(targets, thorough, language, seed + turn)]
        lesson += random.sample(mixed, len(mixed))
    return lesson
