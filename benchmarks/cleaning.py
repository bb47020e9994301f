"""What cleaning does to F0.5, on Japanese pairs with correctors' noise added.

python -m benchmarks.cleaning DATA_FOLDER
"""

from argparse import ArgumentParser
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from benchmarks.lang8_noise import typed
from edits.corpora.cleaning import clean
from edits.corpora.entry import Entry
from edits.corpora.markup import without_tags
from edits.files import Pair, read_pairs, read_rows
from edits.languages import get_language
from edits.metrics import compare, evaluate
from smt.training import Settings, TrainingData, train
from smt.translator import Translator

JAPANESE = get_language("ja")


def corpora(pairs: list[Pair], rate: float) -> dict[str, list[Pair]]:
    random = Random(0)
    noisy = [typed(pair.source, pair.target, random.choice(pairs).target, JAPANESE, random, rate) for pair in pairs]
    untagged = [Pair(source, without_tags(target) or "") for source, target in noisy]
    entries = [Entry("", ["ja"], "en", [source], [[target]]) for source, target in noisy]
    return {
        "No noise": pairs,
        "Noise, tags removed": untagged,
        "Noise, the paper's length rule": [p for p in untagged if 0.5 < len(p.target) / len(p.source) < 2],
        "Noise, cleaned": [Pair(p.source, p.target) for entry in entries for p in clean(entry) if p.kept],
    }


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--rate", type=float, default=0.3, help="the share of corrections that get noise")
    arguments = parser.parse_args()
    rows = [cells for _, cells in read_rows(arguments.data / "ja/teacher-dev.tsv")]
    outputs = {}
    print("| Training pairs | Pairs | F0.5 (95% interval) |\n| --- | --- | --- |")
    for name, pairs in corpora(read_pairs(arguments.data / "ja/teacher-train.tsv"), arguments.rate).items():
        with TemporaryDirectory() as folder:
            train(Settings("ja", smt_only=True), TrainingData(pairs), Path(folder))
            translator = Translator.load(Path(folder))
            outputs[name] = [translator.translate(row[0]) for row in rows]
        score = evaluate(rows, outputs[name], JAPANESE, ["f0.5"])["f0.5"]
        print(f"| {name} | {len(pairs):,} | {score.value:.3f} ({score.low:.3f}–{score.high:.3f}) |", flush=True)
    for name in list(outputs)[1:3]:
        gain = compare(rows, outputs[name], outputs["Noise, cleaned"], JAPANESE, ["f0.5"])["f0.5"]
        print(f"Cleaned against “{name}”: {gain.value:+.3f} ({gain.low:+.3f} to {gain.high:+.3f}), p = {gain.p:.3f}")


if __name__ == "__main__":
    main()
