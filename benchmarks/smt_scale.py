"""Times `train --smt-only` on growing numbers of synthetic pairs.

python -m benchmarks.smt_scale --lang ja TEXT...

Each sentence joins parts of two lines of the text, so that nearly all differ, and gets up to three random errors.
Those repeat less than learners' errors do, which makes more distinct phrases to count.
"""

import argparse
from collections.abc import Iterator
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from benchmarks.timing import AKAPEN, timed
from edits.files import read_lines
from edits.languages import get_language


def pair_lines(text: list[str], spaced: bool, count: int) -> Iterator[str]:
    random = Random(0)

    def sentence() -> list[str]:
        line = random.choice(text)
        return line.split() if spaced else list(line)

    for _ in range(count):
        first, second = sentence(), sentence()
        target = first[: random.randint(1, 30)] + second[-random.randint(1, 30) :]
        source = list(target)
        for _ in range(random.randint(1, 3)):
            at, other = random.randrange(len(source) + 1), sentence()
            start = random.randrange(len(other))
            source[at : at + random.randint(0, 2)] = other[start : start + random.randint(0, 2)]
        yield "\t".join((" " if spaced else "").join(side) for side in (source, target)) + "\n"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--lang", required=True)
    parser.add_argument("--sizes", type=int, nargs="+", default=[325_000, 1_300_000])
    parser.add_argument("text", type=Path, nargs="+")
    options = parser.parse_args()
    for size in options.sizes:
        with TemporaryDirectory() as scratch:
            pairs = Path(scratch, "pairs.tsv")
            text = [line for path in options.text for line in read_lines(path) if line.strip() and "\t" not in line]
            with pairs.open("w", encoding="utf-8") as stream:
                stream.writelines(pair_lines(text, get_language(options.lang).spaced, size))
            arguments = ["--lang", options.lang, "--pairs", str(pairs), "--out", f"{scratch}/model"]
            cost = timed([*AKAPEN, "train", "--smt-only", *arguments])
            print(f"{size:,} pairs ({pairs.stat().st_size / 2**20:.0f} MB): {cost}", flush=True)


if __name__ == "__main__":
    main()
