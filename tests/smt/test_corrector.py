"""The shipped starters, with their real pretrained models."""

import shutil
from functools import cache
from itertools import combinations

import pytest

from edits.edit import Edit
from edits.errors import InputError
from edits.languages import get_language
from edits.marked import unmark
from smt.corrector import Corrector
from smt.folder import read_manifest, starter_folder, write_manifest
from smt.lines import applied
from smt.verifier import WEIGHTS_FILE


@cache
def starter(code):
    return Corrector.load(starter_folder(code))


def corrected(code, *sentences):
    return list(map(applied, sentences, starter(code).correct(sentences)))


@pytest.mark.parametrize(
    ("code", "marked"),
    [
        ("ja", "私[わ→は]学生です。"),
        ("ja", "図書館[に→で]宿題をしました。"),
        ("ja", "旅行はとても[楽しいでした→楽しかったです]。"),
        ("en", "She [have→has] two [cat→cats]."),
        ("en", "Last week he [buyed→bought] [→a ]new bicycle."),
        ("en", "My sister [don’t→doesn’t] like carrots."),
    ],
)
def test_corrects(code, marked):
    source, target = unmark(marked)
    assert corrected(code, source) == [target]


@pytest.mark.parametrize(
    ("code", "sentence"),
    [
        ("ja", "やっと終わりました。🎉"),
        ("ja", "駅まで歩くことができる。"),
        ("ja", "グエンさんとNetflixを2時間見ました。"),
        ("ja", "今日めっちゃ疲れた〜"),
        ("ja", "She have two cat."),
        ("ja", "我今天去了图书馆。"),
        ("en", "I ate お好み焼き."),
        ("en", "My neighbour realised that grey is her favourite colour."),
        ("en", "I'm gonna meet Siddharth at 7:30 😀"),
        ("en", "The photos are at https://example.org/teh/cats."),
        ("en", "私わ学生です。"),
        ("en", "Ayer fuimos al mercado con nuestros abuelos."),
        ("en", ""),
        ("ja", " "),
    ],
)
def test_leaves_alone(code, sentence):
    assert corrected(code, sentence) == [sentence]


def test_offsets_are_code_points_and_edits_are_typed():
    [found] = starter("ja").correct(["𠮷田です😀私わ学生です。"])
    assert [(each.edit, each.error_type) for each in found if not each.doubtful] == [(Edit(6, 7, "は"), "SPELL")]


def test_the_rest_of_the_diary_sets_the_tense():
    sentence = "We eat lunch by the river."
    past = ["Yesterday I went hiking.", "It was sunny.", sentence, "I took many photos.", "We came home late."]
    present = ["I go hiking every week.", "It is fun.", sentence, "I take many photos.", "We come home late."]

    def confidence(diary):
        return sum(each.confidence for each in starter("en").correct(diary)[2] if each.edit.replacement == "ate")

    assert confidence(past) > confidence(present)


@pytest.mark.parametrize(
    ("code", "filler", "marked"),
    [
        ("en", "we walked along the river and ", "she [have→has] a dog"),
        ("ja", "川のそばを歩いて、", "私[わ→は]帰りました。"),
    ],
)
def test_a_sentence_longer_than_the_window_is_corrected_to_its_end(code, filler, marked):
    source, target = unmark(marked)
    sentence = filler * 110 + source
    [found] = starter(code).correct([sentence])
    assert any(each.edit.apply(sentence).endswith(target) for each in found)
    assert not any(first.edit.overlaps(second.edit) for first, second in combinations(found, 2))


@pytest.mark.parametrize("code", ["ja", "en"])
def test_text_that_looks_like_a_models_own_tokens_is_only_text(code):
    sentence = "これは <mask> <pad> </s> です, and he go <mask> to <|endoftext|> school わ です。"
    [found] = starter(code).correct([sentence])
    assert all(0 <= each.edit.start <= each.edit.end <= len(sentence) and 0 < each.confidence < 1 for each in found)


def test_a_damaged_verifier_is_an_error_and_not_a_worse_corrector(tmp_path):
    folder = shutil.copytree(starter_folder("en"), tmp_path / "model")
    (folder / WEIGHTS_FILE).write_bytes(b"not weights")
    write_manifest(folder, read_manifest(folder))
    with pytest.raises(InputError, match="damaged"):
        Corrector.load(folder)


@pytest.mark.parametrize("code", ["ja", "en"])
def test_a_starter_is_small_and_credits_its_data(code):
    folder = starter_folder(code)
    assert sum(path.stat().st_size for path in folder.iterdir()) < 25e6
    assert all(source.licence.startswith("CC") for source in read_manifest(folder).data)
    assert starter(code).language is get_language(code)
