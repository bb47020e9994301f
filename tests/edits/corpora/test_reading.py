import gzip
import io
import json
import re
import tarfile
import zipfile
from pathlib import Path

import pytest

from edits.corpora import archives
from edits.corpora.cleaning import clean
from edits.corpora.reading import open_corpus
from edits.errors import InputError

HERE = Path(__file__).parent
SAMPLE = (HERE / "sample.dat").read_bytes()
LISTED = {
    tuple(line.split("\t")) for code in ["ja", "en"] for line in (HERE / f"sample-{code}.tsv").read_text().splitlines()
}
TSV = "私わ学生です。\t私は学生です。\n髙橋さんを会った。\t髙橋さんに会った。\n"


def zipped(**members):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return stream.getvalue()


def tarred(**members):
    stream = io.BytesIO()
    with tarfile.open(fileobj=stream, mode="w") as archive:
        for name, data in members.items():
            info = tarfile.TarInfo(name)
            info.size = len(data)
            archive.addfile(info, io.BytesIO(data))
    return stream.getvalue()


@pytest.fixture
def read(tmp_path):
    """The changed pairs of a file, and the reason for each rejected line."""

    def read(data, name="file", language=""):
        (tmp_path / name).write_bytes(data.encode() if isinstance(data, str) else data)
        records = [record for part in open_corpus(tmp_path / name, language).parts for record in part.records()]
        pairs = [pair for record in records if record.entry for pair in clean(record.entry) if pair.kept]
        changed = {(pair.source, pair.target) for pair in pairs if pair.source != pair.target}
        return changed, {record.line: record.problem for record in records if not record.entry}

    return read


@pytest.mark.parametrize(
    "data",
    [
        SAMPLE,
        SAMPLE.replace(b"\n", b"\r\n"),
        SAMPLE.decode().encode("utf-8-sig"),
        SAMPLE.decode().encode("utf-16"),
        gzip.compress(SAMPLE),
        zipped(**{"l8/README": b"a\tb", "l8/dump.dat": SAMPLE, "__MACOSX/._dump.dat": b"\0"}),
        tarred(**{"../dump": SAMPLE}),
        gzip.compress(tarred(**{"dump.gz": gzip.compress(SAMPLE), "photo": bytes(range(256))})),
    ],
    ids=["plain", "crlf", "bom", "utf-16", "gzip", "zip", "tar", "nested"],
)
def test_the_sample_gives_exactly_its_listed_pairs(read, data):
    pairs, rejected = read(data)
    assert pairs == LISTED
    assert list(rejected) == [9, 10]


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        (b"[" * 100_000, "lists inside one another"),
        (b'["1","1","English","Thai",["a"],[[["b"]]]]', "lists inside one another"),
        (b'["1","1","English","Thai",["a","b"],[["c"]]]', "2 sentences but corrections for 1"),
        (b'["1","1","English","Thai",[1],[[]]]', "not text"),
        (b'["1","1","English","Thai","a",[[]]]', "not a list"),
        (b'["1","1","English","Thai",["\\ud83d"],[[]]]', "half of a character"),
        (b'["1","1","English","Thai",["caf\xe9"],[[]]]', "Not UTF-8"),
        (b'{"a": 1}', "Not a list of 6"),
        (b"9" * 5000, "Not valid JSON"),
        (b"x" * 3_000_000, "1,000,000 characters"),
        (json.dumps(["1", "1", "English", "", ["a"] * 2001, [[]] * 2001]).encode(), "2,000 sentences"),
    ],
    ids=range(11),
)
def test_a_bad_line_costs_only_itself(read, line, reason):
    first, rest = SAMPLE.split(b"\n", 1)
    pairs, rejected = read(b"\n".join([first, line, rest]))
    assert pairs == LISTED
    assert list(rejected) == [2, 10, 11]
    assert reason in rejected[2]


def test_raw_control_characters_do_not_end_a_line(read):
    line = '["1","1","English","Thai",["I has\r\ta\0 pen.\x1c"],[["I have a\u2028pen."]]]'
    assert read(line + "\n") == ({("I has a pen.", "I have a pen.")}, {})


def test_learner_english(tmp_path, read):
    text = (
        "0\t1\thttp://lang-8.com/7/journals/1\t0\tMy day\n"
        "2\t1\thttp://lang-8.com/7/journals/1\t1\tI do n't likes it .\tI do n't like it .\tI did n't like it .\n"
        "1\t1\thttp://lang-8.com/7/journals/1\t2\tCut short\n\n"
        "0\t2\thttp://lang-8.com/7/journals/2\t0\tNobody readed this .\n"
    )
    pairs, rejected = read(text)
    assert pairs == {("I don't likes it.", "I don't like it."), ("I don't likes it.", "I didn't like it.")}
    assert list(rejected) == [3]
    entries = [record.entry for record in open_corpus(tmp_path / "file").parts[0].records() if record.entry]
    assert [(entry.writer, [pair.kept for pair in clean(entry)]) for entry in entries] == [
        ("http://lang-8.com/7", [True, True, True]),
        ("http://lang-8.com/7", [False]),
    ]


def test_line_aligned_files(tmp_path, read):
    written, corrected = "私わ学生です。\n\n本お読む。\n", "私は学生です。\n\n本を読む。\n"
    expected = ({("私わ学生です。", "私は学生です。"), ("本お読む。", "本を読む。")}, {})
    assert read(zipped(**{"japanese.corr": corrected, "japanese.incor": written})) == expected
    with pytest.raises(InputError, match=r"needs japanese\.corr"):
        read(written, "japanese.incor")
    assert read(corrected, "japanese.corr") == expected
    with pytest.raises(InputError, match=r"has 3 lines, but japanese\.corr has 1"):
        read("本を読む。\n", "japanese.corr")


def test_empty_line_aligned_files_are_not_a_corpus(tmp_path):
    for name in ["japanese.incor", "japanese.corr"]:
        (tmp_path / name).touch()
    with pytest.raises(InputError, match="is not a corpus"):
        open_corpus(tmp_path / "japanese.incor", "ja")


@pytest.mark.parametrize(
    "data",
    [
        TSV,
        TSV.encode("cp932"),
        TSV.encode("utf-16"),
        TSV.replace("\n", "\r"),
        f"source\ttarget\n\n{TSV}",
        re.sub(r"(.+)\t(.+)", r"\2\t\1", f"source\ttarget\n{TSV}"),
        re.sub(r"[^\t\n]+", r'"\g<0>"', TSV),
    ],
    ids=["plain", "cp932", "utf-16", "cr", "header", "swapped", "quoted"],
)
def test_tsv_as_people_save_it(read, data):
    assert read(data) == ({tuple(line.split("\t")) for line in TSV.splitlines()}, {})


def test_tsv_lines_that_are_not_pairs_are_reported(read):
    assert list(read(TSV + "タブがない\n私です。\t\n")[1]) == [3, 4]


def test_m2(read):
    edit = "|||REQUIRED|||-NONE-|||"
    text = f"S She have two cat .\nA 1 2|||V|||has{edit}0\nA 3 4|||N|||cats{edit}0\n\nS It is .\nA 7 9|||V|||x{edit}0\n"
    pairs, rejected = read(text, language="en")
    assert pairs == {("She have two cat.", "She has two cats.")}
    assert rejected == {6: "The edit overlaps another or lies outside its sentence"}


def test_a_language_that_cannot_be_seen_must_be_named(read):
    text = "Je suis allé à le parc.\tJe suis allé au parc.\n"
    with pytest.raises(InputError, match="which language"):
        read(text)
    assert len(read(text, language="fr")[0]) == 1


@pytest.mark.parametrize(
    "data",
    [
        b"",
        b"Just some prose.\n",
        b"a,b\n1,2\n",
        b"%PDF-1.4\n\0\xff\xfe",
        b'{"a": [1]}',
        zipped(a=b"hello"),
        b"1\t2\n3\t4",
    ],
    ids=range(7),
)
def test_a_file_of_another_kind_is_refused_with_what_was_expected(read, data):
    with pytest.raises(InputError, match="Expected a Lang-8 dump"):
        read(data)


@pytest.mark.parametrize("pack", [gzip.compress, lambda data: zipped(a=data), lambda data: tarred(a=data)])
def test_archives_that_are_cut_short_or_too_large_are_refused(read, monkeypatch, pack):
    packed = pack(SAMPLE * 100)
    with pytest.raises(InputError, match="damaged or cut short"):
        read(packed[: len(packed) // 2])
    monkeypatch.setattr(archives, "MAX_UNPACKED_BYTES", 50_000)
    with pytest.raises(InputError, match="unpacked"):
        read(packed)


def test_limits_on_nesting_and_members(read):
    with pytest.raises(InputError, match="3 archives inside one another"):
        read(gzip.compress(gzip.compress(gzip.compress(gzip.compress(SAMPLE)))))
    with pytest.raises(InputError, match="200 files"):
        read(zipped(**{str(number): b"" for number in range(201)}))
