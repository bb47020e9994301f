import io
import zipfile

import openpyxl
import pytest

from corrections.classes.roster_file import read_roster
from edits.errors import InputError

CLEAN = "Student ID,Name\n00123,髙橋 花子\n00124,山田 太郎\n"
LEARNERS = [("00123", "髙橋 花子"), ("00124", "山田 太郎")]


def learners(data):
    roster = read_roster(data.encode() if isinstance(data, str) else data)
    return [(entry.student_id, entry.name) for entry in roster.entries]


def workbook(*sheets, active=0, number_format="General"):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
        for cell in sheet["A"]:
            cell.number_format = number_format
    book.active = active
    book.save(saved := io.BytesIO())
    return saved.getvalue()


def archive(name, content):
    with zipfile.ZipFile(saved := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as packed:
        packed.writestr(name, content)
    return saved.getvalue()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp932"])
@pytest.mark.parametrize("separator", [",", ";", "\t"])
@pytest.mark.parametrize("headings", ["Student ID,Name", "学籍番号,氏名"])
def test_a_roster_as_excel_saves_it(encoding, separator, headings):
    text = f"2年A組 名簿,\r\n,\r\n{headings}\r\n00123,髙橋　花子\r\n,\r\n\r\n00124,山田 太郎\r\n,\r\n"
    assert learners(text.replace(",", separator).encode(encoding)) == LEARNERS


@pytest.mark.parametrize(
    "text",
    [
        CLEAN.replace("\n", "\r"),
        "sep=;\n" + CLEAN.replace(",", ";"),
        "Students\n" + CLEAN,
        "Name,Writing 2\n" + CLEAN,
        "Names, spring term\n" + CLEAN.replace(",", ";"),
        "No.,学籍番号,氏名（カナ）,氏　名,メール\n1,00123,タカハシ,髙橋 花子,\n2,００１２４,ヤマダ,山田 太郎,\n",
        "姓,名,ＩＤ\n髙橋,花子,00123\n山田,太郎,00124\n",
        ',STUDENT_NO , "Student’s name"\n,="00123", "髙橋 花子"\n,\'00124,"山田\n太郎"\n',
        "ID,Name\n00123,髙橋 花子\nID,Name\n00124,山田 太郎\n00125,\n合計,2名\n,Total: 2\n",
    ],
)
def test_other_layouts_give_the_same_class(text):
    assert learners(text) == LEARNERS


@pytest.mark.parametrize(
    ("data", "names"),
    [
        ("Last name,First name\nGarcía,María\n", ["María García"]),
        ("Surname;Name\nMüller;Jörg\nDupont;Zoé\n".encode("cp1252"), ["Jörg Müller", "Zoé Dupont"]),
        ("氏名\n髙橋\n".encode("cp932"), ["髙橋"]),
        ('Name\n"Doe, Jane"\nO\'Brien\n', ["Doe, Jane", "O'Brien"]),
        ("Name\nDoe, Jane\nRoe, Sam\n", ["Doe, Jane", "Roe, Sam"]),
        ("Name;ID\nDoe, Jane;1\n", ["Doe, Jane"]),
        ("Students\nName\nJane\n", ["Jane"]),
        ("Name\nJane\nStudent\nSum\n", ["Jane", "Student", "Sum"]),
    ],
)
def test_names(data, names):
    assert [name for _, name in learners(data)] == names


def test_a_workbook_gives_ids_as_excel_shows_them():
    rows = [["名簿"], [], ["学籍番号", "氏名"], [123, "髙橋 花子"], [], ["00124", "山田 太郎"]]
    assert learners(workbook(rows, number_format="00000")) == LEARNERS
    assert learners(workbook([["ID", "Name"], [202600000123.0, "Jane"]])) == [("202600000123", "Jane")]


def test_an_id_that_was_saved_as_a_number_loses_its_point():
    assert learners("ID,Name\n1001.0,Jane\n2026.10,Sam\n") == [("1001", "Jane"), ("2026.10", "Sam")]


def test_the_open_sheet_is_read_unless_it_has_no_roster():
    sheets = [["Notes"]], [["Name"], ["Jane"]], [["Name"], ["Sam"]]
    assert learners(workbook(*sheets, active=2)) == [("", "Sam")]
    assert learners(workbook(*sheets, active=0)) == [("", "Jane")]


def test_rows_that_were_left_out_are_reported_by_their_numbers():
    assert read_roster(b"ID,Name\n1,Jane\n\n2,\nTotal,1\n").left_out == [4, 5]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        ("00123,Jane\n", "No column is headed"),
        ("ID,Name\n", "no names"),
        ("ID,Name\n7,Jane\n\n7,Sam\n", "Rows 2 and 4 have the same student ID, 7"),
        ("ID,Name\n2.026E+11,Jane\n", "Row 2: Excel has rounded"),
        ('ID,Name\n1,"Jane\n2,Sam\n', "Row 2 is not valid CSV"),
        ('ID,Name,Note\n1,Jane,"away\n2,Sam,\n', "Row 2 is not valid CSV"),
        ("ID,Name\n1,Doe, Jane\n", "Row 2 has more cells"),
        ("Name\n" + "x" * 151, "Row 2: a name can have 150"),
        ("Name\n" + "x" * 200_000, "Row 2"),
        ("Name\n" + "Jane\n" * 501, "up to 500"),
        ("Name\nJane\n" + "\n" * 6000 + "Sam\n", "5000 rows"),
        (workbook([["Name"], ["Jane"], *[[]] * 6000, ["Sam"]]), "5000 rows"),
        (b"x" * (2**21 + 1), "limit of 2 MB"),
        (archive("xl/worksheets/sheet1.xml", " " * 2**24), "unpacks to over 10 MB"),
        (archive("word/document.xml", "<w/>"), "not an .xlsx"),
        (workbook([["Name"], ["Jane"]])[:-200], "damaged"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(100), "old .xls"),
        (b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "neither CSV nor"),
    ],
    ids=lambda value: value[:24] if isinstance(value, str) else "bytes",
)
def test_a_file_that_cannot_be_read_names_the_cause(data, cause):
    with pytest.raises(InputError, match=cause):
        learners(data)
