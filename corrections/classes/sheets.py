"""Spreadsheets in and out. In both directions, text stays text."""

import csv
import io
import re
import zipfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

import openpyxl
from django.utils.translation import gettext as _
from openpyxl.styles import Alignment, Font

from edits.errors import InputError
from edits.files import decode

MAX_FILE_MB = 2
MAX_UNPACKED_MB = 10
ROWS_READ = 5000
COLUMNS_READ = 100
SHEETS_READ = 10
EXCEL_ROWS = 2**20
SAMPLE = 20_000  # characters, for telling the separator
NOT_IN_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")

Table = list[list[str]]
Value = str | int | float | None


def tables_in(data: bytes, fit: Callable[[Table], Any]) -> Iterable[tuple[str, Table]]:
    """A workbook's sheets by name, or a text's one table, split at the separator that has the highest `fit`."""
    if len(data) > MAX_FILE_MB * 2**20:
        raise InputError(_("The file is over the limit of %(limit)d MB.") % {"limit": MAX_FILE_MB})
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise InputError(_("This is an old .xls workbook, or one with a password. Save it as a plain .xlsx file."))
    if data.startswith(b"PK\x03\x04"):
        return _sheets(data)
    try:
        text = decode(data, "")
    except InputError as error:
        raise InputError(_("This file is neither CSV nor .xlsx. Save it from your spreadsheet as .xlsx.")) from error
    separator = max(",;\t", key=lambda each: fit(_split(text[:SAMPLE], each, strict=False)))
    table = _split(text, separator, strict=True)
    _refuse_more(table[ROWS_READ:])
    return [("", table[:ROWS_READ])]


def _split(text: str, separator: str, strict: bool) -> Table:
    table: Table = []
    try:
        table.extend(csv.reader(io.StringIO(text, None), delimiter=separator, skipinitialspace=True, strict=strict))
    except csv.Error as error:
        problem = _("Row %(row)d is not valid CSV. Look for a stray quotation mark, or upload the .xlsx file.")
        raise InputError(problem % {"row": len(table) + 1}) from error
    return table


def _sheets(data: bytes) -> Iterator[tuple[str, Table]]:
    """The sheet that was open when the workbook was saved comes first."""
    try:
        if sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(data)).infolist()) > MAX_UNPACKED_MB * 2**20:
            raise InputError(_("The workbook unpacks to over %(limit)d MB.") % {"limit": MAX_UNPACKED_MB})
        book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
        visible = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
        for sheet in sorted(visible, key=lambda sheet: sheet is not book.active)[:SHEETS_READ]:
            # The bounds are ours, since other programs write a sheet's own wrongly.
            _refuse_more(sheet.iter_rows(ROWS_READ + 1, EXCEL_ROWS, 1, COLUMNS_READ, values_only=True))
            rows = sheet.iter_rows(1, ROWS_READ, 1, COLUMNS_READ)
            yield sheet.title, [[_as_shown(cell) for cell in row] for row in rows]
    except InputError:
        raise
    except Exception as error:  # openpyxl has no one exception for a damaged file
        raise InputError(_("This file is damaged, or is not an .xlsx workbook. Save it again as .xlsx.")) from error


def _refuse_more(rows: Iterable[Iterable[object]]) -> None:
    if any(map(any, rows)):
        raise InputError(_("The file is over the limit of %(limit)d rows.") % {"limit": ROWS_READ})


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
            cell.value = NOT_IN_XML.sub("", value) if isinstance(value, str) else value
            if isinstance(value, str):
                cell.data_type, cell.number_format = "s", "@"
    for heading in sheet[1]:
        heading.font, heading.alignment = Font(bold=True), Alignment(wrap_text=True, vertical="top")
        sheet.column_dimensions[heading.column_letter].width = 18
    sheet.freeze_panes = sheet.cell(2, fixed_columns + 1).coordinate
    saved = io.BytesIO()
    book.save(saved)
    return saved.getvalue()
