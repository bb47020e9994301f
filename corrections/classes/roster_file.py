"""The learners in a roster, as a school's spreadsheet lists them."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import regex
from django.utils.translation import gettext as _

from corrections.classes.sheets import Table, tables_in
from corrections.models import Enrolment, User
from edits.errors import InputError

MAX_LEARNERS = 500
HEADING_WITHIN = 30  # rows

NAME = (
    "(students?|learners?|pupils?)?(full)?names?|(学生|生徒|学習者|受講者|履修者)の?(氏名|名前|名)"
    "|(漢字)?氏名(漢字)?|お?名前|なまえ|姓名"
)
# Matched against `_plain(heading)`. Where a roster has several columns for one field, the earlier pattern wins.
HEADINGS = {
    "name": [NAME, "(student|learner|pupil)s?|学生|生徒|学習者"],
    "family_name": ["(student)?(last|family|sur)name|姓|名字|苗字|氏"],
    "given_name": ["(student)?(first|given|fore)names?|名"],
    "student_id": [
        "(student|learner|pupil)(id|no|number|idnumber)|(学籍|学生|生徒|学生証)(番号|id|no|コード)",
        "id(number|no|番号)?",
        "roll(no|number)|出席番号",
        "no|number|#|番号",
    ],
    "username": ["username|login(name|id)?|(ユーザー?|ログイン)(名|id)"],
}
TOTAL = re.compile(r"((grand )?total|合計|総計|計|人数|以上)[\W\d名人]*", re.IGNORECASE)
ROUNDED_NUMBER = re.compile(r"\d([.,]\d+)?E\+\d+", re.IGNORECASE)
FAMILY_NAME_FIRST = regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Hangul}]")


class Entry(NamedTuple):
    row: int
    name: str
    student_id: str = ""
    username: str = ""


@dataclass(frozen=True)
class Roster:
    entries: list[Entry]
    sheet: str
    columns: list[str]  # the headings of those that were read
    left_out: list[int]  # rows that hold something, but no learner


def read_roster(data: bytes) -> Roster:
    if not data.strip():
        raise InputError(_("The file is empty."))
    for sheet, table in tables_in(data, _fit):
        top, columns = _headings(table)
        if columns:
            return _roster(sheet, table, top, columns)
    raise InputError(_("No column is headed “Name” or “氏名”. Add a row of headings above the learners."))


def name_key(name: str) -> str:
    """Equal for two spellings of a name that differ only in spaces, width, case or apostrophes."""
    return "".join(unicodedata.normalize("NFKC", name).casefold().replace("’", "'").split())


def _fit(table: Table) -> tuple[int, int]:
    """The right separator finds the most headings, and leaves the fewest rows wider than they are."""
    top, columns = _headings(table)
    return len(columns), -sum(any(row[len(table[top]) :]) for row in table[top:])


def _headings(table: Table) -> tuple[int, dict[str, int]]:
    """A title such as "Students" looks like a heading too, so the row that names most fields, most plainly, wins."""
    layouts = [
        (len(columns := _columns(row)), any(re.fullmatch(NAME, _plain(cell)) for cell in row), -top, columns)
        for top, row in enumerate(table[:HEADING_WITHIN])
    ]
    *_scores, top, columns = max(layouts, default=(0, False, 0, {}))
    return -top, columns


def _plain(heading: str) -> str:
    """Separators stay, so that two headings split at the wrong one never read as a third."""
    folded = unicodedata.normalize("NFKC", heading[:100]).casefold().strip()
    return re.sub(r"\(.*\)|['’]s\b|[^\w#,;\t]|_", "", folded)


def _columns(row: list[str]) -> dict[str, int]:
    """Which column holds which field, if this is a row of headings that has the learners' names."""
    # "Name (kana)" gives way to "Name".
    headings = sorted(
        enumerate(row), key=lambda cell: bool(re.search("(?i)[(（].*(kana|カナ|かな|ガナ|がな)", cell[1]))
    )
    plain = [(column, _plain(cell)) for column, cell in headings if cell]
    columns = {}
    for field, patterns in HEADINGS.items():
        found = (column for pattern in patterns for column, heading in plain if re.fullmatch(pattern, heading))
        if (column := next(found, None)) is not None:
            columns[field] = column
    return columns if columns.keys() & {"name", "family_name", "given_name"} else {}


def _roster(sheet: str, table: Table, top: int, columns: dict[str, int]) -> Roster:
    entries, left_out = [], []
    for number, cells in _rows_below(table, top, columns):
        name, student_id = _name(cells), unicodedata.normalize("NFKC", cells.get("student_id", ""))
        student_id = re.sub(r"^(\d+)[.,]0$", r"\1", student_id)  # a program took it for a number
        if not name or TOTAL.fullmatch(name) or TOTAL.fullmatch(student_id):
            left_out.append(number)
        else:
            entries.append(Entry(number, name, student_id, cells.get("username", "")))
    _check(entries)
    return Roster(entries, sheet, [_tidy(table[top][column]) for column in sorted(columns.values())], left_out)


def _rows_below(table: Table, top: int, columns: dict[str, int]) -> Iterator[tuple[int, dict[str, str]]]:
    """Numbered as the spreadsheet does, without empty rows or the headings of further printed pages."""
    for number, row in enumerate(table[top + 1 :], start=top + 2):
        if "".join(row).strip() and row != table[top]:
            if any(row[len(table[top]) :]):
                problem = _("Row %(row)d has more cells than there are headings. Put a name with a comma in quotes.")
                raise InputError(problem % {"row": number})
            yield number, {field: _tidy(row[column]) for field, column in columns.items() if column < len(row)}


def _tidy(cell: str) -> str:
    # ="00123" and '00123 are how other systems make Excel keep the zeros.
    cell = re.sub(r"""^="(.*)"$|^'(?=[\d=+@-])""", r"\1", cell.strip())
    return " ".join(regex.sub(r"[\p{Cc}\p{Bidi_Control}\u200b\ufeff]", " ", cell).split())


def _name(cells: dict[str, str]) -> str:
    whole, family, given = (cells.get(field, "") for field in ["name", "family_name", "given_name"])
    if whole and (given or not family or family in whole.replace(",", " ").split()):
        return whole
    given = given or whole  # beside "Surname" alone, "Name" is the given name
    return " ".join(filter(None, [family, given] if FAMILY_NAME_FIRST.search(family) else [given, family]))


def _check(entries: list[Entry]) -> None:
    if not entries:
        raise InputError(_("There are no names under the headings."))
    if len(entries) > MAX_LEARNERS:
        raise InputError(_("A roster can have up to %(limit)d learners. Split the file.") % {"limit": MAX_LEARNERS})
    longest_name = User._meta.get_field("name").max_length or 0
    longest_id = Enrolment._meta.get_field("student_id").max_length or 0
    rows_by_id: dict[str, int] = {}
    for row, name, student_id, _username in entries:
        first = rows_by_id.setdefault(student_id, row)
        if len(name) > longest_name or len(student_id) > longest_id:
            problem = _("Row %(row)d: a name can have %(longest_name)d characters, and a student ID %(longest_id)d.")
        elif ROUNDED_NUMBER.fullmatch(student_id):
            problem = _("Row %(row)d: Excel has rounded the student ID to %(id)s. Upload the .xlsx file instead.")
        elif student_id and first != row:
            problem = _("Rows %(first)d and %(row)d have the same student ID, %(id)s. Change or remove one of them.")
        else:
            continue
        limits = {"longest_name": longest_name, "longest_id": longest_id}
        raise InputError(problem % {"row": row, "first": first, "id": student_id, **limits})
