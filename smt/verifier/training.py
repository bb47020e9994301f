"""Training a whole corrector: the translator, the tagger, and then the judges on what neither has seen."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

import torch

from edits.grammar import Traits
from edits.grammars import get_grammar
from edits.languages import Language, get_language
from smt.building import Builder, build
from smt.folder import Manifest
from smt.settings import Progress, Settings, TrainingData
from smt.translator import Translator
from smt.verifier import has_verifier
from smt.verifier.features import surroundings
from smt.verifier.judge_training import Example, example_of, fit_judges
from smt.verifier.lessons import LONGEST_SENTENCE, fine_lesson, held_out, is_thorough, rough_lesson, synthetic_pairs
from smt.verifier.model import Verifier
from smt.verifier.network import Network
from smt.verifier.tagger_training import fine_tune, new_tagger
from smt.verifier.verdicts import conventions, vetoes

SYNTHETIC_PER_PAIR, MOST_SYNTHETIC = 5, 20_000
SYNTHETIC_WEIGHT = 0.3
LARGE_CORPUS = 10_000  # pairs; a base's tagger learns a smaller corpus in its fine lesson alone
FEWEST_TO_REFIT = 150  # held-out sentences; with fewer, a base's tagger and judges stay as they are
FEWEST_TO_TUNE, MOST_TO_TUNE = 50, 1000
MOST_VERDICTS = 3000  # the latest
RATES, RATES_ON_A_BASE = (1.5e-3, 7e-4), (5e-4, 2e-4)  # of learning, in the rough lesson and the fine one


def build_with_verifier(settings: Settings, data: TrainingData, folder: Path, progress: Progress) -> Manifest:
    language = get_language(settings.language)
    torch.manual_seed(settings.seed)
    base = Verifier.load(settings.base, language) if settings.base and has_verifier(settings.base) else None
    held = held_out(data.pairs, language)
    if (base and len(held) < FEWEST_TO_REFIT) or all(pair.target in held for pair in data.pairs):
        held = set()
    learned = replace(data, pairs=[pair for pair in data.pairs if pair.target not in held])
    size = _synthetic_size(settings, learned, on_a_base=base is not None)
    synthetic = synthetic_pairs(learned.pairs, data.text, language, size, settings.seed + 1)
    synthetic = [*data.synthetic, *(pair._replace(weight=SYNTHETIC_WEIGHT) for pair in synthetic)]
    dev = [[pair.source, pair.target] for pair in data.pairs if pair.target in held]
    dev = dev[:: len(dev) // MOST_TO_TUNE + 1] if len(dev) >= FEWEST_TO_TUNE else []
    manifest = build(settings, replace(learned, dev=data.dev or dev, synthetic=synthetic), folder, progress)

    if base and not held:
        verifier = base  # a tagger that learned would mislead judges that did not
    else:
        verifier = _with_trained_tagger(base, settings, learned, size, progress)
        examples, report = list(_examples(data, held, language)), partial(progress, "Training the judge")
        fit_judges(verifier, examples, Translator.load(folder), base is not None, report)
    verifier.vetoes |= vetoes(data.verdicts, language)
    if base:
        verifier.conventions |= conventions(data.pairs[-LARGE_CORPUS:], language)
    verifier.save(folder)
    if held:
        Builder(settings, folder, progress).add_pairs(data.pairs, synthetic)
    return manifest


def _synthetic_size(settings: Settings, data: TrainingData, on_a_base: bool) -> int:
    if settings.synthetic_pairs is not None:
        return settings.synthetic_pairs
    if on_a_base and len(data.pairs) < LARGE_CORPUS:
        return 0
    return min(SYNTHETIC_PER_PAIR * len(data.pairs), MOST_SYNTHETIC)


def _with_trained_tagger(
    base: Verifier | None, settings: Settings, data: TrainingData, size: int, progress: Progress
) -> Verifier:
    language = get_language(settings.language)
    if settings.checkpoint and has_verifier(settings.checkpoint):
        return Verifier.load(settings.checkpoint, language)
    rough = rough_lesson(data.pairs, data.text, language, size, settings.seed)
    fine = fine_lesson(data.pairs, language, size, settings.seed)
    verifier = base or Verifier(new_tagger(rough, language), Network([]), Network([]))
    rough_rate, fine_rate = RATES_ON_A_BASE if base else RATES
    fine_tune(verifier.tagger, rough, rough_rate, settings.seed, partial(progress, "Training the tagger"))
    fine_tune(verifier.tagger, fine, fine_rate, settings.seed, partial(progress, "Polishing the tagger"))
    if settings.checkpoint:
        settings.checkpoint.mkdir(parents=True, exist_ok=True)
        verifier.save(settings.checkpoint)
    return verifier


def _examples(data: TrainingData, held: set[str], language: Language) -> Iterator[Example]:
    """The held-out pairs, and teachers' verdicts on other sentences that nothing was trained on."""
    sources = [pair.source for pair in data.pairs]
    learned = {pair.source for pair in data.pairs if pair.target not in held}
    examples: dict[str, Example] = {}
    for index, pair in enumerate(data.pairs):
        if pair.source not in learned and is_thorough(pair, language):
            example = example_of(pair, surroundings(sources, index, get_grammar(language)), language)
            examples.setdefault(pair.source, example).right.update(example.right)
    yield from examples.values()
    judged: dict[str, tuple[set[str], set[str]]] = {}
    for sentence, edit, accepted, _ in data.verdicts[-MOST_VERDICTS:]:
        if sentence not in learned and sentence not in examples and len(sentence) <= LONGEST_SENTENCE:
            right, wrong = judged.setdefault(sentence, (set(), set()))
            (right if accepted else wrong).add(edit.apply(sentence))
    yield from (Example(sentence, Traits(), right, wrong) for sentence, (right, wrong) in judged.items())
