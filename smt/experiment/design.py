"""The paper's split and sizes, scaled down to the corpus at hand."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from rapidfuzz.distance import LCSseq

from edits.errors import InputError
from edits.files import Pair

TABLE_SIZES = (100_000, 150_000)
TEXT_SIZES = (100_000, 300_000, 500_000, 1_000_000)
TUNING_SENTENCES = 100
MOST_CHANGED, CELL_SIZE = 4, 50  # the test set has up to 50 pairs for each count of 0–4 deletions × 0–4 insertions
TEST_SHARE = 5  # one sentence in five may be drawn for testing
FEWEST_SENTENCES = 50


@dataclass(frozen=True)
class Design:
    pairs: list[Pair]
    text: list[str]
    dev: list[list[str]]
    test: list[list[str]]

    @property
    def table_sizes(self) -> list[int]:
        return _scaled(TABLE_SIZES, len(self.pairs))

    @property
    def text_sizes(self) -> list[int]:
        return _scaled(TEXT_SIZES, len(self.text))

    @property
    def sizes(self) -> list[tuple[int, int]]:
        """Pairs for the table and sentences for the language model: Table 3's rows, then Table 4's."""
        (small, large), texts = self.table_sizes, self.text_sizes
        return [*((small, text) for text in texts), (large, texts[0])]


def make_design(pairs: Sequence[Pair], text: Sequence[str], seed: int) -> Design:
    """No sentence is both tested and trained on, however many corrections it has."""
    random = Random(seed)
    corrections = defaultdict(list)
    for pair in pairs:
        if pair.source and pair.target:
            corrections[pair.source].append(pair.target)
    rows = [[source, *targets] for source, targets in corrections.items()]
    if len(rows) < FEWEST_SENTENCES:
        raise InputError(f"The experiment needs at least {FEWEST_SENTENCES} different sentences, and has {len(rows)}.")
    random.shuffle(rows)
    held = len(rows) // TEST_SHARE
    cells = defaultdict(list)
    for row in rows[:held]:
        kept = LCSseq.similarity(row[0], row[1])
        cells[len(row[0]) - kept, len(row[1]) - kept].append(row)
    test = [row for cell, found in sorted(cells.items()) if max(cell) <= MOST_CHANGED for row in found[:CELL_SIZE]]

    # A correction twice as long or as short as its sentence is mostly a remark.
    usable = [[row[0], *(target for target in row[1:] if 0.5 < len(target) / len(row[0]) < 2)] for row in rows[held:]]
    usable = [row for row in usable if len(row) > 1]
    tuning = min(TUNING_SENTENCES, len(usable) // 10)
    if not test or not tuning:
        raise InputError(f"Too few pairs are within {MOST_CHANGED} deleted and {MOST_CHANGED} inserted characters.")
    training = [Pair(source, target) for source, *targets in usable[tuning:] for target in targets]
    sentences = [pair.target for pair in training] + [line for line in text if line.strip()]
    random.shuffle(sentences)
    return Design(training, sentences, usable[:tuning], test)


def _scaled(sizes: Sequence[int], available: int) -> list[int]:
    scale = min(1, available / sizes[-1])
    return [max(1, round(size * scale)) for size in sizes]
