"""Times `train --smt-only` beside another toolkit's training, one after the other.

python -m benchmarks.smt_training --peer 'COMMAND' -- --lang en --pairs PAIRS --text TEXT --dev DEV --out DIR
"""

import argparse

from benchmarks.timing import AKAPEN, timed


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--peer", help="a shell command that trains and tunes on the same files")
    parser.add_argument("arguments", nargs="+", help="for train")
    options = parser.parse_args()
    ours = timed([*AKAPEN, "train", "--smt-only", *options.arguments])
    print(f"akapen: {ours}", flush=True)
    if options.peer:
        peer = timed(["sh", "-c", options.peer])
        print(f"peer:   {peer}\nratio:  {peer.cpu / ours.cpu:.1f}× by CPU, {peer.wall / ours.wall:.1f}× by the clock")


if __name__ == "__main__":
    main()
