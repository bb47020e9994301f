import math
from itertools import permutations

import pytest

from edits.align import align
from edits.edit import Edit
from edits.languages import get_language
from edits.marked import unmark
from importance.bands import REASONS, Band
from importance.changes import passages
from importance.reasons import BY_SIGNAL
from importance.scoring import Scorer
from importance.shifts import sentence_shifts
from importance.signals import shares


def score(code, marked):
    return Scorer.load(get_language(code)).score_pairs([unmark(marked)])[0]


def sentence(code, marked):
    written, corrected = unmark(marked)
    return written, align(written, corrected, get_language(code))


def judge(code, marked):
    return Scorer.load(get_language(code)).score([sentence(code, marked)])[0]


@pytest.mark.parametrize(
    ("code", "marked", "band", "reason"),
    [
        ("en", "I [can→can't] come to your party.", Band.CHANGES_MEANING, "negation"),
        ("en", "Could you [borrow→lend] her your bike?", Band.CHANGES_MEANING, "opposite"),
        ("en", "The [fox ate the hen→hen ate the fox].", Band.CHANGES_MEANING, "roles"),
        ("en", "It costs [15→50] euros.", Band.CHANGES_MEANING, "quantity"),
        ("en", "I [work→worked] in a bakery.", Band.BLURS_MEANING, "time"),
        ("en", "My aunt [grow→grows] tomatoes.", Band.FORM_ONLY, "form"),
        ("en", "We left on [tuesday→Tuesday].", Band.FORM_ONLY, "marks"),
        ("ja", "明日は会社に[行きます→行きません]。", Band.CHANGES_MEANING, "negation"),
        ("ja", "私は社長に[呼び→呼ばれ]ました。", Band.CHANGES_MEANING, "roles"),
        ("ja", "私[わ→は]学生です。", Band.FORM_ONLY, "spelling"),
        ("ja", "みせ[に→で] パンを かいました。", Band.FORM_ONLY, "relation"),
        ("de", "Das [haus→Haus] ist alt.", Band.FORM_ONLY, "marks"),
        ("de", "Wir wohnen in einem [Baum→Haus].", Band.CHANGES_MEANING, "rewording"),
    ],
)
def test_an_edit_gets_its_band_and_reason(code, marked, band, reason):
    assert {(found.band, found.reason) for found in judge(code, marked)} == {(band, reason)}


@pytest.mark.parametrize("marked", ["I didn't see [nothing→anything].", "They [dont→don't] mind."])
def test_a_negation_that_stays_is_not_called_reversed(marked):
    assert judge("en", marked)[0].reason != "negation"


def test_every_reason_has_a_text():
    assert set(BY_SIGNAL.values()) <= set(REASONS)


@pytest.mark.parametrize(
    ("code", "error", "padding"),
    [
        ("en", "I bought [a→the] book", " at the little shop beside the station on my way home from work last night"),
        ("en", "We ate [soap→soup]", " at the little shop beside the station on our way home from work last night"),
        ("ja", "公園[に→で]遊びました", "が、夕方から急に雨が強くなったので、みんなで走って家に帰りました"),
    ],
)
def test_an_error_scores_about_the_same_in_a_short_and_a_long_sentence(code, error, padding):
    assert score(code, error) == pytest.approx(score(code, error + padding), abs=0.15)


def test_an_edit_far_past_the_encoders_limit_is_scored_like_any_other():
    error, padding = "and then we all ate [soap→soup].", "we walked and talked " * 400
    assert score("en", padding + error) == pytest.approx(score("en", padding[:63] + error), abs=0.05)


def test_the_end_of_a_very_long_edit_is_read():
    language, filler = get_language("en"), "very " * 600
    [passage] = passages(f"{filler}cats", [Edit(0, len(filler) + 4, f"{filler}taxes")], language)
    assert sentence_shifts(passage.changes, language)[0] > 0.001


@pytest.mark.parametrize(
    ("code", "rewording", "reversal"),
    [
        ("en", "We left [owing to the circumstance that there was snow→because it snowed].", "[He→She] paid."),
        ("en", "I [would like very much to have the chance→really want] to ski.", "Then [he→we] hit the ball."),
        ("ja", "[雪がたくさん降っていたということが原因で→大雪のため]帰りました。", "犬[が→を]かみました。"),
    ],
)
def test_a_long_harmless_rewording_ranks_below_a_tiny_reversal(code, rewording, reversal):
    assert score(code, rewording) < score(code, reversal)


def test_the_order_of_the_edits_does_not_matter():
    text, edits = sentence("en", "My aunt [have→has] a dog and [he→she] walks it in [→the ]park.")
    scorer = Scorer.load(get_language("en"))
    found = [dict(zip(order, scorer.score([(text, order)])[0], strict=True)) for order in permutations(edits)]
    assert len(found) == 6
    assert all(each == found[0] for each in found)


def test_each_edit_is_judged_with_the_others_corrected_and_the_shares_make_the_whole():
    language = get_language("en")
    [passage] = passages(*sentence("en", "She [have→has] two small [cat→cats]."), language)
    assert [change.before for change in passage.changes] == ["She have two small cats.", "She has two small cat."]
    read = [*passage.changes, passage.whole]
    shifts = dict(zip(read, sentence_shifts(read, language), strict=True))
    assert sum(shares(passage, shifts)) == pytest.approx(shifts[passage.whole])


@pytest.mark.parametrize(
    ("code", "marked", "changes"),
    [
        ("en", "I read [the books→a book].", 1),
        ("en", "I know the [book has→books have] maps.", 2),
        ("en", "Yesterday I [walk→walked to] school.", 2),
        ("ja", "[先生が学生を→先生を学生が]呼んだ。", 1),
    ],
)
def test_neighbours_are_one_change_when_they_are_one_choice(code, marked, changes):
    [passage] = passages(*sentence(code, marked), get_language(code))
    assert len(passage.changes) == changes


def test_rival_edits_and_one_that_changes_nothing_are_each_scored():
    edits = [Edit(6, 10, "soup"), Edit(6, 10, "Soap"), Edit(0, 1, "I")]
    [[soup, capital, nothing]] = Scorer.load(get_language("en")).score([("I ate soap.", edits)])
    assert soup.score > capital.score > nothing.score == 0


@pytest.mark.parametrize("code", ["en", "ja", "de", "zh"])
def test_equal_sides_score_zero_and_odd_ones_stay_in_range(code):
    odd = [("", "Hi."), ("雨。", ""), ("😀", "😢"), ("\ue000\0", "𠮷"), (" ", ""), ("a " * 600, "b, " * 600)]
    equal, empty, *scores = Scorer.load(get_language(code)).score_pairs([("Hi.", "Hi."), ("", ""), *odd])
    assert equal == empty == 0
    assert all(math.isfinite(each) and 0 < each <= 1 for each in scores)
