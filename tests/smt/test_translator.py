import pytest
from hypothesis import given
from hypothesis import strategies as st

from edits.edit import Edit
from edits.files import Pair
from edits.languages import get_language
from smt.folder import starter_folder
from smt.spelling import Speller
from smt.translator import PROPOSAL_FEATURES, Translator
from smt.units import Rewrite, Units
from tests.smt.tiny import trained


@pytest.fixture(scope="module")
def english(tmp_path_factory):
    return trained(tmp_path_factory.mktemp("en"))


@pytest.fixture(scope="module", params=["char", "word", "char-word"])
def japanese(request, tmp_path_factory):
    return trained(tmp_path_factory.mktemp("ja"), "ja", unit=request.param)


@pytest.mark.parametrize(
    ("written", "corrected"),
    [
        ("She have a zebra.", "She has a zebra."),
        ("We have a zebra.", "We have a zebra."),
        ("I want pen today.", "I want a pen today."),
        ("We discuss about the zebra.", "We discuss the zebra."),
        ("  She\u00a0have  a ｃａｔ ,it’s 12.", "  She\u00a0has  a ｃａｔ ,it’s 12."),
        ("", ""),
    ],
)
def test_english(english, written, corrected):
    assert english.translate(written) == corrected


@pytest.mark.parametrize(
    ("written", "corrected"),
    [
        ("私わ𠮷田です。", "私は𠮷田です。"),
        ("ﾄﾑにわたします。", "ﾄﾑにわたします。"),
        ("先生は高いでした。　１２", "先生は高かったです。　１２"),
    ],
)
def test_japanese_in_every_unit(japanese, written, corrected):
    assert japanese.translate(written) == corrected


@given(st.text(st.characters(exclude_categories=["Lo", "Po"])))
def test_unknown_text_passes_through_untouched(english, japanese, text):
    assert japanese.translate(text) == text == english.translate(text)


def test_any_language_can_be_trained_by_character(tmp_path):
    pairs = [Pair(f"ich bin zuhause {word}", f"ich bin zu Hause {word}") for word in ["heute", "da", "oft", "nie"]]
    assert trained(tmp_path, "de", pairs, unit="char").translate("ich bin zuhause jetzt") == "ich bin zu Hause jetzt"


def test_nothing_is_added_to_an_empty_line(tmp_path):
    translator = trained(tmp_path, pairs=[Pair(word, f"{word} .") for word in ["yes", "no", "so", "well"] * 3])
    assert (translator.translate(" "), translator.proposals("")) == (" ", [])


def test_a_long_line_is_corrected_all_along(english):
    assert english.translate("She have a cat " * 400) == "She has a cat " * 400


def test_an_nbest_list_has_different_texts_in_order(english):
    found = english.nbest("She have a cat.", 5)
    assert [text for text, _ in found[:2]] == ["She has a cat.", "She have a cat."]
    assert [score for _, score in found] == sorted((score for _, score in found), reverse=True)


def test_proposals_include_what_the_decoder_turns_down(english):
    chosen, refused = (english.proposals(f"{who} have a cat.")[0] for who in ["He", "We"])
    assert chosen.edit == refused.edit == Edit(3, 7, "has")
    assert chosen.features.keys() == set(PROPOSAL_FEATURES)
    assert (chosen.features["in_best"], refused.features["in_best"]) == (1, 0)
    assert chosen.features["gain"] > 0 > refused.features["gain"]
    assert english.lm_gains("He have a cat.", [chosen.edit]) == [chosen.features["lm_gain"]]


@pytest.mark.parametrize(
    ("text", "rewrites", "expected"),
    [
        ("Yes I do", [(1, 1, ",")], "Yes, I do"),
        ("Yes, I do", [(1, 2, "")], "Yes I do"),
        ('"cat is"', [(1, 1, "The")], '"The cat is"'),
        ("go to home.", [(2, 3, "")], "go to."),
        ("the cat", [(0, 1, ""), (1, 2, "Cats")], "Cats"),
        ("well known", [(1, 1, "-"), (2, 2, ".")], "well-known."),
        ("see www.a.b/c now", [(2, 3, "today")], "see www.a.b/c today"),
    ],
)
def test_spaces_follow_the_rewritten_words(text, rewrites, expected):
    assert Units(get_language("en"), "word").rewrite(text, [Rewrite(*rewrite) for rewrite in rewrites]) == expected


def test_the_speller_leaves_names_alone_and_needs_a_large_vocabulary():
    words = {"receive": -3.0, "I": -1.0}
    sentence = ["i", "recieve", "Recieve", "xyzzy"]
    assert not list(Speller(words).options(sentence))
    words |= {str(number): -6.0 for number in range(20_000)}
    assert list(Speller(words).options(sentence)) == [(0, "I"), (1, "receive")]


@pytest.mark.parametrize(
    ("language", "written", "corrected"),
    [
        ("ja", "私わ学生です。", "私は学生です。"),
        ("ja", "𠮷田です😀私わ学生です。", "𠮷田です😀私は学生です。"),
        ("en", "She have two cat.", "She has two cats."),
    ],
)
def test_the_starters_correct_by_decoding_alone(language, written, corrected):
    assert Translator.load(starter_folder(language)).translate(written) == corrected
