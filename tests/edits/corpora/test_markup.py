import pytest
from hypothesis import given
from hypothesis import strategies as st

from edits.corpora.cleaning import DROPS, REPAIRS, clean
from edits.corpora.entry import Entry
from edits.corpora.markup import detokenised, without_html, without_tags

COLOURS = ["f-red", "f-blue", "f-bold", "赤", "青"]
COLOUR_TAGS = st.sampled_from([f"[{slash}{name}]" for name in COLOURS for slash in ["", "/"]])
WORDS = st.sampled_from(["私は", "cat ", "[Day 3]", "😀", "[", "(笑)", "sline", "。"]).map(lambda word: word + " ")
# Marked-up text beside what must be left of it.
MARKED = st.recursive(
    WORDS.map(lambda word: (word, word)) | COLOUR_TAGS.map(lambda tag: (tag, "")),
    lambda inner: (
        inner.map(lambda each: (f"[sline]{each[0]}[/sline]", ""))
        | st.lists(inner, min_size=2).map(lambda parts: tuple(map("".join, zip(*parts, strict=True))))
    ),
)
PIECES = ["[sline]", "[/sline]", "(", ")", "（", "/", "OK", "→", "<b>", "&amp;", "&#9;", "\t", "\x0b", "\0", " ", ". "]
SOUP = st.lists(st.sampled_from(PIECES) | WORDS | COLOUR_TAGS | st.text(max_size=3), max_size=12).map("".join)


@given(MARKED)
def test_exactly_the_struck_text_goes_however_tags_nest(case):
    marked, kept = case
    assert without_tags(marked) == kept


@given(MARKED, MARKED)
def test_a_stray_closing_tag_costs_nothing(first, second):
    assert without_tags(f"{first[0]}[/sline]{second[0]}") == first[1] + second[1]


@given(SOUP, st.lists(SOUP, max_size=3), st.booleans())
def test_any_text_gets_a_verdict_and_kept_pairs_fit_a_tsv_line(sentence, corrections, tokenised):
    pairs = clean(Entry("", ["ja", "en"], "ko", [sentence], [corrections], tokenised))
    assert pairs
    for pair in pairs:
        assert set(pair.rules) <= {*REPAIRS, *DROPS}
        if pair.kept:
            assert pair.source
            assert pair.target
            assert f"{pair.source}\t{pair.target}".split("\t") == [pair.source, pair.target]
            assert len((pair.source + pair.target).splitlines()) == 1


def test_a_strike_that_never_ends_is_not_guessed_at():
    assert without_tags("私[sline]わは学生です。") is None
    assert without_tags("私は学生です。[sline]") == "私は学生です。"


@pytest.mark.parametrize(
    ("text", "plain"),
    [
        ('<span style="color:red">cats</span> &amp; dogs', "cats & dogs"),
        ("I&#39;m &amp;quot;fine&amp;quot;", 'I\'m "fine"'),
        ("楽しい<笑> R&D, a<b and c>d", "楽しい<笑> R&D, a<b and c>d"),
        ("mom&not dad", "mom&not dad"),
    ],
)
def test_html(text, plain):
    assert without_html(text) == plain


def test_tokens_are_joined_as_they_were_typed():
    tokens = "I do n't know ( yet ) , but he 's \" fine \" and I can not pay $ 5 ."
    assert detokenised(tokens) == "I don't know (yet), but he's \"fine\" and I cannot pay $5."
