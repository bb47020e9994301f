"""What each command costs, start-up included, on a small input and on one many times its size.

    python -m benchmarks.commands

The inputs are cut from the model-written sentences in smt/written. The site's commands use a scratch data folder.
"""

import os
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.timing import AKAPEN, timed
from smt.starter_recipe import written_pairs

SIZES = {"correct": (1, 100), "other": (10, 3000)}


def show(label: str, *arguments: object, text: str = "") -> None:
    print(f"{label:48} {timed([*AKAPEN, *map(str, arguments)], text)}", flush=True)


def run(code: str, scratch: Path) -> None:
    pairs = written_pairs(code)
    for size in SIZES["correct"]:
        text = "".join(f"{pair.source}\n" for pair in pairs[:size])
        show(f"correct {code}, {size}", "correct", "--lang", code, text=text)
    for size in SIZES["other"]:
        file = scratch / f"{code}-{size}.tsv"
        file.write_text("".join(f"{pair.source}\t{pair.target}\n" for pair in pairs[:size]), encoding="utf-8")
        for command in [
            ["importance", file],
            ["evaluate", "--smt-only", file],
            ["train", "--smt-only", "--pairs", file, "--out", scratch / f"{code}-model"],
            ["import_lang8", file],
            ["export_corpus"],
        ]:
            show(f"{command[0]} {code}, {size}", *command, "--lang", code)


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        os.environ.update(AKAPEN_DATA_DIR=f"{folder}/data", DATABASE_URL="")
        for language in ("en", "ja"):
            run(language, Path(folder))
        show("backup", "backup", f"{folder}/backup.zip")
        os.environ["AKAPEN_DATA_DIR"] = f"{folder}/restored"
        show("restore", "restore", f"{folder}/backup.zip")
