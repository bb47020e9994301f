import pytest

from edits.align import align
from edits.languages import get_language
from edits.marked import unmark
from smt.verifier.descriptions import edits_described, sides

ENGLISH = get_language("en")


def sides_of(marked, language=ENGLISH):
    source, target = unmark(marked)
    [edit] = align(source, target, language)
    return sides(source, edit, language)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("I enjoy [to swim→swimming].", "He stopped [to smoke→smoking]."),
        ("Two [child→children] came.", "Many [book→books] fell."),
        ("It is [more easy→easier].", "She is [more tall→taller]."),
        ("[Weather→The weather] was fine.", "[Room→The room] was dark."),
    ],
)
def test_one_label_serves_every_word(one, other):
    assert sides_of(one) == sides_of(other)


def test_different_forms_have_different_labels():
    assert sides_of("He [go→went] home.") != sides_of("He [go→goes] home.")


@pytest.mark.parametrize(
    ("code", "marked"),
    [
        ("en", "I enjoy [to swim→swimming]."),
        ("en", "[Weather→The weather] was fine."),
        ("en", "[In→On] Monday we met."),
        ("en", "We speak [english→English]."),
        ("en", "I have [→a ]dog."),
        ("ja", "学校[で→に]行く。"),
    ],
)
def test_labels_give_back_the_edit_and_fit_nowhere_else(code, marked):
    language = get_language(code)
    source, target = unmark(marked)
    start, labels = marked.index("["), sides_of(marked, language)
    assert target in {edit.apply(source) for edit in edits_described(source, start, *labels, language)}
    if labels[0]:
        assert not list(edits_described(source, len(source) - 1, *labels, language))
