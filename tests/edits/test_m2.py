import pytest
from hypothesis import given
from hypothesis import strategies as st

from edits.align import align
from edits.edit import Edit
from edits.errors import InputError
from edits.languages import get_language
from edits.m2 import format_m2, read_m2

EN = get_language("en")


def read(folder, text, language=EN):
    (folder / "file.m2").write_text(text, encoding="utf-8")
    return read_m2(folder / "file.m2", language)


def test_edits_are_counted_in_tokens_and_a_content_annotator_gives_a_noop():
    assert format_m2("I have cat.", [[(Edit(7, 7, "a "), "M:DET")], []], EN) == (
        "S I have cat .\nA 2 2|||M:DET|||a|||REQUIRED|||-NONE-|||0\nA -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||1\n\n"
    )


def test_edits_inside_one_word_become_one():
    assert "A 1 2|||X|||Cats|||" in format_m2("a cat", [[(Edit(2, 3, "C"), "X"), (Edit(5, 5, "s"), "Y")]], EN)


@given(st.sampled_from(["en", "ja"]), *[st.text("ab |,'はわ", max_size=12)] * 2)
def test_what_is_written_reads_back(tmp_path_factory, code, source, target):
    language = get_language(code)
    text = format_m2(source, [[(edit, "X") for edit in align(source, target, language)]], language)
    separator = " " if language.spaced else ""
    expected = [separator.join(language.tokens(side)) for side in (source, target)]
    assert read(tmp_path_factory.getbasetemp(), text, language) == [expected]


def test_each_annotator_is_a_reference(tmp_path):
    text = (
        "S a b c\nA 0 1|||X|||d||e|||REQUIRED|||-NONE-|||0\nA 1 2|||X|||-NONE-|||REQUIRED|||-NONE-|||1\n"
        "A 2 3|||UNK|||c|||REQUIRED|||-NONE-|||1\n\n\nS fine\n"
    )
    assert read(tmp_path, text) == [["a b c", "d b c", "a c"], ["fine", "fine"]]


@pytest.mark.parametrize("line", ["A one two", "A 1 5|||X|||d|||REQUIRED|||-NONE-|||0", "\nhello"])
def test_a_malformed_line_is_reported_with_its_number(tmp_path, line):
    with pytest.raises(InputError, match=rf"file\.m2, line {2 + line.count(chr(10))}: "):
        read(tmp_path, f"S a b\n{line}\n")
