"""Times `correct --smt-only` beside another decoder, start-up included, and scores both.

python -m benchmarks.smt_decoding --lang en --model DIR --peer 'COMMAND' PAIRS...

The peer reads a sentence a line and writes a line for each. Both are scored on the first file. Sentences come from all
the files, and are repeated only if there are too few.
"""

import argparse
from itertools import cycle, islice
from pathlib import Path

from tabulate import tabulate

from benchmarks.timing import AKAPEN, timed
from edits.files import read_rows
from edits.languages import get_language
from edits.metrics import evaluate


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--lang", required=True)
    parser.add_argument("--model", default="starter")
    parser.add_argument("--peer", help="a shell command")
    parser.add_argument("--sentences", type=int, default=10_000)
    parser.add_argument("pairs", type=Path, nargs="+")
    options = parser.parse_args()
    language = get_language(options.lang)
    commands = {"akapen": [*AKAPEN, "correct", "--smt-only", "--lang", options.lang, "--model", options.model]}
    if options.peer:
        commands["peer"] = ["sh", "-c", options.peer]

    files = [[cells for _, cells in read_rows(path)] for path in options.pairs]
    sentences = list(dict.fromkeys(row[0] for rows in files for row in rows))
    by_length, tenth = sorted(sentences, key=len), len(sentences) // 10
    unbroken = "".join(character for character in " ".join(sentences) if character.isalpha() or character == " ")
    cases = {
        "no input: loading alone": [],
        "one sentence": sentences[:1],
        "the shortest tenth": by_length[:tenth],
        "the longest tenth": by_length[-tenth:],
        "the scored file": [row[0] for row in files[0]],
        f"many ({min(len(sentences), options.sentences):,} different)": list(
            islice(cycle(sentences), options.sentences)
        ),
    }
    table = []
    for case, lines in cases.items():
        costs = {name: timed(command, "".join(f"{line}\n" for line in lines)) for name, command in commands.items()}
        seconds = [cost.cpu for cost in costs.values()]
        table.append([case, len(lines), *seconds, seconds[-1] / seconds[0]])
        if case == "the scored file":
            for name, cost in costs.items():
                score = evaluate(files[0], cost.output.split("\n")[:-1], language, ["f0.5"])["f0.5"]
                print(f"{name}: F0.5 {score.value:.3f} on {options.pairs[0].name}", flush=True)
    print(tabulate(table, ["CPU seconds", "lines", *commands, "ratio"], "github", floatfmt=".2f"))
    for length in (5_000, 50_000):  # not for the peer: Moses ran a 23 GB machine out of memory on the shorter one
        line = "".join(islice(cycle(unbroken), length))
        print(f"akapen, one line of {length:,} characters with no punctuation: {timed(commands['akapen'], line)}")


if __name__ == "__main__":
    main()
