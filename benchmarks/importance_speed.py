"""Scoring whole diaries, beside the plain way: two unbatched float32 BERT passes an edit.

    python -m benchmarks.importance_speed DATA [--diaries N]

DATA holds en/diaries-dev.tsv and ja/diaries-dev.tsv, of which ten lines are taken as a diary.
"""

import argparse
import time
from collections import Counter
from pathlib import Path

from edits.align import align
from edits.files import read_pairs
from edits.languages import Language, get_language
from importance.encoding import distance
from importance.published import PublishedScorer
from importance.scoring import Sentences, load_method

SENTENCES_A_DIARY = 10


def plain(diary: Sentences, bert: PublishedScorer) -> list[list[float]]:
    def vector(text: str):
        return bert.model(**bert.tokenizer(text, return_tensors="pt").to(bert.model.device)).last_hidden_state[0, 0]

    return [[distance(vector(text), vector(edit.apply(text))) for edit in edits] for text, edits in diary]


def run(data: Path, language: Language, count: int) -> None:
    pairs = read_pairs(data / language.code / "diaries-dev.tsv")[: (count + 1) * SENTENCES_A_DIARY]
    sentences = [(pair.source, align(pair.source, pair.target, language)) for pair in pairs]
    warm_up, *diaries = (sentences[at : at + SENTENCES_A_DIARY] for at in range(0, len(pairs), SENTENCES_A_DIARY))
    bert = PublishedScorer(language, "sentence")
    ways = {name: load_method(language, name).score_edits for name in ("sentence", "word", "default")}
    ways = {"plain": lambda diary: plain(diary, bert), **ways}
    for way in ways.values():
        way(warm_up)

    seconds, worst = Counter(), 0.0
    for diary in diaries:  # the ways take turns, so that a busy spell slows them alike
        scores = {}
        for name, way in ways.items():
            started = time.perf_counter()
            scores[name] = [score for sentence in way(diary) for score in sentence]
            seconds[name] += time.perf_counter() - started
        worst = max([worst, *(abs(a - b) for a, b in zip(scores["plain"], scores["sentence"], strict=True))])

    edits = sum(len(edits) for diary in diaries for _, edits in diary)
    print(f"{language.name}: {len(diaries)} diaries, {edits} edits; plain and sentence differ by at most {worst:.0e}")
    for name, total in seconds.items():
        print(f"  {name:9} {1000 * total / len(diaries):6.0f} ms a diary  {seconds['plain'] / total:5.1f}x")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--diaries", type=int, default=20)
    arguments = parser.parse_args()
    for code in ("en", "ja"):
        run(arguments.data, get_language(code), arguments.diaries)
