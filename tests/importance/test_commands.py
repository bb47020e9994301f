import json
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from edits.languages import get_language
from importance.model import current_version
from importance.scoring import Scorer
from tests.factories import make_course, make_revision

M2 = """S My aunt live here and he is kind .
A 2 3|||SVA|||lives|||REQUIRED|||-NONE-|||0
A 5 6|||Pform|||she|||REQUIRED|||-NONE-|||0

S I have dog .
A 2 2|||ArtOrDet|||a|||REQUIRED|||-NONE-|||0
"""


@pytest.fixture
def importance(tmp_path, data_folder):
    def run(text, *options, name="pairs.tsv"):
        (path := tmp_path / name).write_text(text, encoding="utf-8")
        call_command("importance", str(path), "--lang", "en", *options, stdout=(out := StringIO()))
        return out.getvalue().splitlines()

    return run


def test_there_is_a_number_for_every_line(importance):
    reversal, blank, equal = map(float, importance("I can go.\tI can't go.\t2\tmore\n\nHi.\tHi.\n"))
    assert reversal > 2 / 3
    assert blank == equal == 0


def test_the_published_method_can_be_chosen(importance):
    [line] = importance("He play the piano.\tHe played the piano.\n", "--method", "sentence")
    assert float(line) == pytest.approx(0.162, abs=0.002)


def test_a_line_without_a_tab_is_refused_with_its_number(importance):
    with pytest.raises(CommandError, match="line 2: no tab"):
        importance("a\tb\nno tab here\n")


def test_json_gives_each_edit_with_its_band_and_reason(importance):
    [line] = importance("She have a car but she can drive.\tShe has a car but she can't drive.\n", "--format", "json")
    assert [(e["original"], e["type"], e["band"], e["reason"]) for e in json.loads(line)["edits"]] == [
        ("have", "R:VERB:SVA", "form only", "the same word in another form"),
        ("can", "R:ADV", "changes the meaning", "reverses the negation"),
    ]


def test_the_top_and_bottom_edits_of_an_m2_file_are_listed(importance):
    _, top, _, bottom = importance(M2, "--top", "1", name="essay.m2")
    assert "[he→she]" in top
    assert "[live→lives]" in bottom


def test_a_refit_learns_from_overruled_bands_and_can_be_undone(transactional_db, data_folder, settings):
    language, course = get_language("ja"), make_course(language="ja")
    for noun in ["母", "猫", "駅", "海", "本", "山", "店", "花"] * 3:
        make_revision(course, f"{noun}[わ→は]きれいです。", each=[{"teacher_band": 2}])
    pairs = [("空わ青いです。", "空は青いです。"), ("肉を食べます。", "肉を食べません。")]
    shipped = Scorer.load(language, settings.REFITS_DIR)

    call_command("refit_importance", "--lang", "ja", stdout=StringIO())
    refitted = Scorer.load(language, settings.REFITS_DIR)
    (taught, other), (taught_before, other_before) = refitted.score_pairs(pairs), shipped.score_pairs(pairs)
    assert taught > taught_before + 0.2
    assert other == pytest.approx(other_before, abs=0.05)
    assert current_version(language, settings.REFITS_DIR) == refitted.version != shipped.version

    call_command("refit_importance", "--lang", "ja", "--reset", stdout=StringIO())
    assert current_version(language, settings.REFITS_DIR) == shipped.version


def test_a_refit_with_nothing_to_learn_from_is_refused(transactional_db, data_folder):
    with pytest.raises(CommandError, match="No teacher has overruled"):
        call_command("refit_importance", "--lang", "en")
