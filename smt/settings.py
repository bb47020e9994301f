"""What training is given. Light enough for a web process to import."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from edits.files import Pair
from smt.folder import Source
from smt.verifier.verdicts import Verdict

METRICS = ("f0.5", "bleu")
REPORT_EVERY = 5000

Item = TypeVar("Item")
Progress = Callable[[str, int, int], None]  # a step's name, how much is done, and of how much; raise to cancel


@dataclass(frozen=True)
class Settings:
    language: str
    unit: str | None = None  # the base's, or else the language's
    order: int | None = None  # 6 for characters, 4 for words
    base: Path | None = None
    arpa: Path | None = None  # a ready language model, in the same units
    smt_only: bool = False
    metric: str | None = "f0.5"  # None leaves the weights untuned
    seed: int = 0
    synthetic_pairs: int | None = None  # for the verifier's tagger; by default in proportion to the corpus
    checkpoint: Path | None = None  # a folder that keeps the trained tagger, for a later run to start from
    most_phrases: int = 400_000
    most_text_ngrams: int = 2_000_000
    most_correction_ngrams: int = 500_000


@dataclass(frozen=True)
class TrainingData:
    pairs: Sequence[Pair]  # for the phrase table, and their corrected sides for a language model
    text: Sequence[str] = ()  # correct sentences, for a language model of their own
    dev: Sequence[Sequence[str]] = ()  # a source, then its references; if there are none, some pairs are held out
    sources: Sequence[Source] = ()
    synthetic: Sequence[Pair] = ()  # for the phrase table alone
    verdicts: Sequence[Verdict] = ()  # for the verifier


def silent(step: str, done: int, total: int) -> None:
    """Progress that nobody watches."""


def reporting(items: Sequence[Item], step: str, progress: Progress) -> Iterator[Item]:
    for done in range(0, len(items), REPORT_EVERY):
        progress(step, done, len(items))
        yield from items[done : done + REPORT_EVERY]
    if items:
        progress(step, len(items), len(items))
