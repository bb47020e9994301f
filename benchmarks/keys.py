"""Counts the keys that reviewing takes, for a teacher who agrees with each diary's marked errors.

python -m benchmarks.keys en DATA/en/diaries-dev.jsonl
"""

import argparse
import json
from pathlib import Path
from statistics import median

from edits.align import align
from edits.edit import apply_edits
from edits.marked import unmark
from edits.sentences import sentence_spans
from smt.corrector import Corrector
from smt.folder import starter_folder

RETYPE_KEYS = 3  # a click on the sentence, W and Enter; the typing itself is not counted


def review(marked, corrector):
    """The keys that decide the suggestions and send, and the sentences that then still have to be retyped."""
    language = corrector.language
    text, corrected = unmark(marked)
    wanted = align(text, corrected, language)
    results = {edit.apply(text) for edit in wanted}
    spans = sentence_spans(text, language)
    keys, retyped = 1, 0
    for (start, end), suggestions in zip(spans, corrector.correct([text[a:b] for a, b in spans]), strict=True):
        shown = [each.edit.shifted(start) for each in suggestions if not each.doubtful]
        goal = apply_edits(text, [edit for edit in wanted if start <= edit.start <= end])
        accepted = [edit for edit in shown if edit.apply(text) in results]
        keys += len(shown)
        retyped += goal not in {apply_edits(text, shown), apply_edits(text, accepted)}
    return len(spans), keys, retyped, keys + RETYPE_KEYS * retyped


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("language")
    parser.add_argument("diaries", type=Path, help='JSON lines whose "text" has its errors marked [before→after]')
    options = parser.parse_args()
    corrector = Corrector.load(starter_folder(options.language))
    diaries = [json.loads(line)["text"] for line in options.diaries.read_text(encoding="utf-8").splitlines()]
    columns = zip(*(review(diary, corrector) for diary in diaries), strict=True)
    print(f"{len(diaries)} diaries{'median':>34}{'most':>6}")
    labels = ["sentences", "keys to decide each edit and send", "sentences left to retype", "keys with retyping"]
    for label, values in zip(labels, columns, strict=True):
        print(f"{label:38}{median(values):6g}{max(values):6}")


if __name__ == "__main__":
    main()
