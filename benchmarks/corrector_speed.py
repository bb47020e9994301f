"""Correcting and scoring a diary in a warm process, beside giving each candidate sentence its own float32 pass.

    python -m benchmarks.corrector_speed DATA [--diaries N]

DATA holds en/diaries-dev.tsv and ja/diaries-dev.tsv, of which ten lines are taken as a diary.
"""

import argparse
import time
from pathlib import Path
from statistics import fmean

import psutil
import torch
from transformers import AutoModelForCausalLM, AutoModelForMaskedLM

from edits.files import read_pairs
from edits.grammar import Traits
from edits.languages import get_language
from edits.neural import load_model, load_tokenizer
from importance.scoring import Scorer
from smt.corrector import Corrector
from smt.folder import starter_folder

SENTENCES_A_DIARY = 10
PLAIN_DIARIES = 2
FEW = 8  # candidates a sentence, for a plain way that already knows which ones matter


def product(corrector: Corrector, scorer: Scorer, diary: list[str]) -> float:
    started = time.perf_counter()
    found = corrector.correct(diary)
    scorer.score([(sentence, [each.edit for each in edits]) for sentence, edits in zip(diary, found, strict=True)])
    return time.perf_counter() - started


@torch.inference_mode()
def plain(corrector: Corrector, diary: list[str]) -> list[list[float]]:
    """The seconds of each candidate's pass, by sentence. Finding the candidates is not counted."""
    language = corrector.language
    name = language.causal_model or language.encoder
    model = load_model(name, AutoModelForCausalLM if language.causal_model else AutoModelForMaskedLM, torch.float32)

    def seconds(text: str) -> float:
        started = time.perf_counter()
        model(**load_tokenizer(name)(text, return_tensors="pt").to(model.device)).logits.log_softmax(-1)
        return time.perf_counter() - started

    seconds(diary[0])
    groups = corrector.verifier.candidates(diary, [Traits()] * len(diary), corrector.translator)
    return [[seconds(each.edit.apply(each.sentence)) for each in group] for group in groups]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--diaries", type=int, default=20)
    arguments = parser.parse_args()
    runs = []
    for code in ("en", "ja"):
        corrector, scorer = Corrector.load(starter_folder(code)), Scorer.load(get_language(code))
        lines = [pair.source for pair in read_pairs(arguments.data / code / "diaries-dev.tsv")]
        diaries = [lines[at : at + SENTENCES_A_DIARY] for at in range(0, len(lines), SENTENCES_A_DIARY)]
        product(corrector, scorer, diaries.pop())
        times = [product(corrector, scorer, diary) for diary in diaries[: arguments.diaries]]
        megabytes = psutil.Process().memory_info().rss / 2**20
        print(f"{code}: {fmean(times):.2f} s a diary, at most {max(times):.2f} s; {megabytes:,.0f} MB resident")
        runs.append((corrector, diaries[:PLAIN_DIARIES], sum(times[:PLAIN_DIARIES])))
    for corrector, diaries, ours in runs:  # last, since the float32 models would spoil the memory figure
        passes = [sentence for diary in diaries for sentence in plain(corrector, diary)]
        every, few = sum(map(sum, passes)), sum(sum(sentence[:FEW]) for sentence in passes)
        print(f"{corrector.language.code}: {every / ours:.1f}x the plain way; {few / ours:.1f}x with {FEW} a sentence")
