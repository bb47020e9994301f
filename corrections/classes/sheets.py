"""Spreadsheets in and out. In both directions, text stays text."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Any

import openpyxl
from django.utils.translation import gettext as _
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
from openpyxl.styles import Alignment, Font

from edits.errors import InputError
from edits.files import decode

MAX_FILE_MB = 2
MAX_UNPACKED_MB = 10
ROWS_READ = 5000
COLUMNS_READ = 100

Table = list[list[str]]
Value = str | int | float | None


def tables_in(data: bytes) -> Iterable[tuple[str, Table]]:
    """Each table that the file could mean, with its sheet's name: a workbook's sheets, or a text's separators."""
    if len(data) > MAX_FILE_MB * 2**20:
        raise InputError(_("The file is over the limit of %(limit)d MB.") % {"limit": MAX_FILE_MB})
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise InputError(_("This is an old .xls workbook, or one with a password. Save it as a plain .xlsx file."))
    return _sheets(data) if data.startswith(b"PK\x03\x04") else _separated(data)


def _separated(data: bytes) -> Iterator[tuple[str, Table]]:
    try:
        text = decode(data, "")
    except InputError as error:
        raise InputError(_("This file is neither CSV nor .xlsx. Save it from your spreadsheet as .xlsx.")) from error
    for separator in ",;\t":
        rows = csv.reader(io.StringIO(text, newline=None), delimiter=separator, skipinitialspace=True)
        try:
            yield "", [row[:COLUMNS_READ] for row in islice(rows, ROWS_READ)]
        except csv.Error as error:
            raise InputError(_("Line %(line)d cannot be read as CSV.") % {"line": rows.line_num}) from error


def _sheets(data: bytes) -> Iterator[tuple[str, Table]]:
    """The sheet that was open when the workbook was saved comes first."""
    try:
        if sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(data)).infolist()) > MAX_UNPACKED_MB * 2**20:
            raise InputError(_("The workbook unpacks to over %(limit)d MB.") % {"limit": MAX_UNPACKED_MB})
        with warnings.catch_warnings(action="ignore"):  # about styles and extensions, which we do not use
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
        visible = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
        for sheet in sorted(visible, key=lambda sheet: sheet is not book.active)[:10]:
            rows = sheet.iter_rows(min_row=1, max_row=ROWS_READ, min_col=1, max_col=COLUMNS_READ)
            yield sheet.title, [[_as_shown(cell) for cell in row] for row in rows]
    except InputError:
        raise
    except Exception as error:  # openpyxl has no one exception for a damaged file
        raise InputError(_("This file is damaged, or is not an .xlsx workbook. Save it again as .xlsx.")) from error


def _as_shown(cell: Any) -> str:
    """Excel shows the number 123 as 00123 when its format is 00000."""
    if isinstance(cell.value, int | float) and cell.value == int(cell.value):
        return str(int(cell.value)).zfill(len(cell.number_format) if re.fullmatch("0+", cell.number_format) else 0)
    return "" if cell.value is None else str(cell.value)


def as_csv(rows: Iterable[Sequence[Value]]) -> bytes:
    text = io.StringIO()
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows([_disarmed(value) for value in row] for row in rows)
    return text.getvalue().encode("utf-8-sig")  # without the mark, Excel assumes a local encoding


def _disarmed(value: Value) -> Value:
    """CSV has no way to say "text", so what a spreadsheet would run as a formula gets an apostrophe."""
    return f"'{value}" if isinstance(value, str) and re.match(r"\s*[=+\-@＝＋－＠]", value) else value


def as_xlsx(rows: Iterable[Sequence[Value]], title: str, fixed_columns: int) -> bytes:
    """One sheet, whose heading row and first columns stay in view."""
    book = openpyxl.Workbook()
    sheet = book.worksheets[0]
    sheet.title = title
    for number, row in enumerate(rows, start=1):
        for column, value in enumerate(row, start=1):
            cell = sheet.cell(number, column)
            cell.value = ILLEGAL_CHARACTERS_RE.sub("", value) if isinstance(value, str) else value
            if isinstance(value, str):
                cell.data_type, cell.number_format = "s", "@"
    for heading in sheet[1]:
        heading.font, heading.alignment = Font(bold=True), Alignment(wrap_text=True, vertical="top")
        sheet.column_dimensions[heading.column_letter].width = 18
    sheet.freeze_panes = sheet.cell(2, fixed_columns + 1).coordinate
    saved = io.BytesIO()
    book.save(saved)
    return saved.getvalue()
