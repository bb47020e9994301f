import gzip

import pytest

from edits import files
from edits.errors import InputError
from edits.files import Pair, read_lines, read_pairs

ROWS = "髙橋さんわ先生です。\t髙橋さんは先生です。\n猫があります。\t猫がいます。\n"
PAIRS = [Pair("髙橋さんわ先生です。", "髙橋さんは先生です。"), Pair("猫があります。", "猫がいます。")]


def saved(folder, data, name="pairs.tsv"):
    (folder / name).write_bytes(data)
    return folder / name


@pytest.mark.parametrize(
    "data",
    [
        ROWS.encode(),
        ROWS.encode("utf-8-sig"),
        ROWS.encode("utf-16"),
        ROWS.encode("cp932"),
        ROWS.replace("\n", "\r\n").encode(),
        ROWS.replace("\n", "\r").encode(),
        ROWS.replace("\n", "\t\t\n\n\t\n").encode(),
        ROWS.rstrip().encode(),
        ("Source\tTarget\n" + ROWS).encode(),
        ("Week 3\t\n\n原文\t訂正\n" + ROWS).encode(),
        "".join(f'"{pair.source}"\t"{pair.target}"\n' for pair in PAIRS).encode(),
        "".join(["after\tbefore\n", *(f"{pair.target}\t{pair.source}\n" for pair in PAIRS)]).encode(),
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(tmp_path, data):
    assert read_pairs(saved(tmp_path, data)) == PAIRS


def test_a_spreadsheets_quotation_marks_go_and_a_speakers_stay(tmp_path):
    by_spreadsheet = 'Yes I do.\t"Yes, I do."\n"Say ""hi"""\t"Say ""hi""."\n'
    assert [pair.target for pair in read_pairs(saved(tmp_path, by_spreadsheet.encode()))] == ["Yes, I do.", 'Say "hi".']
    by_speaker = '"Yes I do."\t"Yes, I do."\n"Go" he say.\t"Go," he said.\n'
    assert read_pairs(saved(tmp_path, by_speaker.encode()))[0].target == '"Yes, I do."'


def test_gzip(tmp_path):
    assert read_pairs(saved(tmp_path, gzip.compress(ROWS.encode()), "pairs.tsv.gz")) == PAIRS


@pytest.mark.parametrize("line", ["It cost €120.", "ｗｗｗ(´・ω・｀)😀😀", "a\u2028b\x0cc"])
def test_short_or_messy_utf8_is_never_misread(tmp_path, line):
    assert read_lines(saved(tmp_path, line.encode())) == [line]


def test_a_line_without_a_tab_is_named(tmp_path):
    with pytest.raises(InputError, match="line 4: no tab"):
        read_pairs(saved(tmp_path, (ROWS + "\nno tab here\n").encode()))


def test_a_missing_or_binary_file_is_named(tmp_path):
    with pytest.raises(InputError, match=r"Cannot read .*absent"):
        read_lines(tmp_path / "absent")
    with pytest.raises(InputError, match="not text"):
        read_lines(saved(tmp_path, b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\x81\xff"))


def test_the_size_limit_counts_unpacked_bytes(tmp_path, monkeypatch):
    monkeypatch.setattr(files, "MAX_FILE_BYTES", 1000)
    with pytest.raises(InputError, match="over the limit"):
        read_lines(saved(tmp_path, gzip.compress(b"a" * 2000), "bomb.gz"))
