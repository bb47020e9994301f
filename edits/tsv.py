"""Tab-separated sentences, as scripts write them and as spreadsheets save them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

SOURCE_NAMES = "source|src|before|original|incorrect|原文|誤文|訂正前|添削前"
TARGET_NAMES = "target|tgt|after|correct|corrected|correction|reference|ref|正文|訂正|訂正後|添削後"
SOURCE_CELL = re.compile(rf"(?i)({SOURCE_NAMES})[ _]?\d*")
HEADER_CELL = re.compile(rf"(?i)({SOURCE_NAMES}|{TARGET_NAMES})[ _]?\d*")
WRAPPED = re.compile(r'"((?:[^"]|"")*)"')
HEAD_LINES = 100
TITLE_LINES = 4  # that may come before the header


def is_header(cells: Sequence[str]) -> bool:
    return len(cells) > 1 and all(HEADER_CELL.fullmatch(cell.strip(' "')) for cell in cells[:2])


@dataclass(frozen=True)
class Layout:
    quoted: bool  # by a spreadsheet, rather than by people who are speaking
    swapped: bool  # the correction comes first
    preamble: int  # lines of title and header, not counting blank ones

    @classmethod
    def of(cls, head: Sequence[str]) -> "Layout":
        """From the first lines that are not blank."""
        rows = [line.split("\t") for line in head[:HEAD_LINES]]
        cells = [cell for row in rows for cell in row if cell]
        with_quotes = [cell for cell in cells if '"' in cell]
        # A spreadsheet wraps either every cell, or those with a comma or a quotation mark.
        had_to = any("," in cell or '""' in cell for cell in with_quotes) or len(with_quotes) == len(cells)
        quoted = had_to and all(map(WRAPPED.fullmatch, with_quotes))
        for index, row in enumerate(rows[: TITLE_LINES + 1]):
            if is_header(row):
                return cls(quoted, bool(SOURCE_CELL.fullmatch(row[1].strip(' "'))), index + 1)
            if len(row) > 1 and row[1].strip(' "'):
                break  # a title has one cell, so the pairs have begun
        return cls(quoted, swapped=False, preamble=0)

    def cells(self, line: str) -> list[str]:
        """The sentence, its correction, and any further columns."""
        cells = [self._unwrapped(cell) for cell in line.split("\t")]
        return [*reversed(cells[:2]), *cells[2:]] if self.swapped else cells

    def _unwrapped(self, cell: str) -> str:
        match = WRAPPED.fullmatch(cell)
        return match[1].replace('""', '"') if match and (self.quoted or '""' in match[1]) else cell
