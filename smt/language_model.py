"""An ARPA file, queried through kenlm. Scores are base-10 logarithms."""

import gzip
import shutil
import zlib
from functools import cached_property
from itertools import dropwhile, islice, takewhile
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO

import kenlm

from edits.errors import InputError

ORDERS = range(2, 7)  # what kenlm's wheels are compiled for


def open_arpa(path: Path) -> IO[bytes] | gzip.GzipFile:
    return gzip.open(path) if path.suffix == ".gz" else path.open("rb")


class LanguageModel:
    def __init__(self, path: Path) -> None:
        config = kenlm.Config()
        config.show_progress = False
        config.arpa_complain = kenlm.ARPALoadComplain.NONE
        try:
            # kenlm's wheels cannot read gzip.
            with TemporaryDirectory() as scratch, open_arpa(path) as packed:
                plain = Path(scratch, "model.arpa")
                with plain.open("w+b") as stream:
                    shutil.copyfileobj(packed, stream, 2**20)
                    stream.seek(0)
                    lines = (line.strip() for line in stream)
                    body = islice(dropwhile(lambda line: line != b"\\1-grams:", lines), 1, None)
                    self._unigrams = b"\n".join(takewhile(bool, body)).decode()
                self.model = kenlm.Model(str(plain), config)
        except (OSError, EOFError, UnicodeError, zlib.error) as error:
            reason = getattr(error, "strerror", None) or f"not an ARPA model of order {ORDERS[0]} to {ORDERS[-1]}"
            raise InputError(f"Cannot read {path}: {reason}.") from error
        self.order: int = self.model.order

    @cached_property
    def vocabulary(self) -> dict[str, float]:
        """Each word's score out of context."""
        return {cells[1]: float(cells[0]) for line in self._unigrams.split("\n") if len(cells := line.split()) > 1}

    def score(self, units: str) -> float:
        """The score of a whole sentence, given as units with spaces between them."""
        return float(self.model.score(units))
