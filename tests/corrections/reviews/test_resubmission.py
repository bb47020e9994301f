import pytest

from corrections.learning.progress import Progress
from corrections.models import Correction
from corrections.reviewing.resubmission import outcomes
from tests.factories import accept_and_send, make_assignment, make_course, make_revision, resubmit


@pytest.mark.parametrize(
    ("language", "marked", "again", "expected"),
    [
        ("en", "She [have→has] two [cat→cats].", "She has two cat.", ["fixed", "unchanged"]),
        ("en", "She [have→has] two [cat→cats].", "Hello. She owns two cats.", ["changed", "fixed"]),
        ("en", "We ran to [→the ]park.", "We ran to the park.", ["fixed"]),
        ("en", "We ran to [→the ]park.", "We ran to a park.", ["changed"]),
        ("en", "We ran to[→ the] park.", "Then we ran to park.", ["unchanged"]),
        ("en", "We went [to →]home.", "We went home.", ["fixed"]),
        ("en", "We went [to →]home.", "We went to home.", ["unchanged"]),
        ("ja", "😀私[わ→は]学生です。本[お→を]読む。", "😀私は学生です。本お読む。", ["fixed", "unchanged"]),
    ],
)
def test_what_the_learner_did_about_each_correction(db, language, marked, again, expected):
    first = make_revision(make_course(language=language), marked)
    accept_and_send(first)
    assert [outcome for _, outcome in outcomes(first, resubmit(first.diary, again))] == expected


def test_the_teacher_reviews_only_what_is_new(tab, open_tab, edits, revision):
    tab.do("decide", edits[2], decision="rejected")
    tab.do("comment", edits[1], text="More than one")
    accept_and_send(revision)
    second = resubmit(revision.diary, "It [were→was] fun. She has two [cat→cats]. We [walked→went] to [→the ]park.")

    tab = open_tab(second)
    assert tab.stored("original", "decision", "comment", "repeated") == [
        ("were", "pending", "", False),
        ("cat", "accepted", "More than one", True),
        ("walked", "pending", "", True),
        ("", "rejected", "", True),
    ]
    assert "Fixed 1 of 2 corrections" in tab.html
    assert "3 in text that you reviewed before" in tab.html
    tab.do("send")
    assert [c.replacement for c in second.corrections.delivered()] == ["cats"]
    assert Correction.objects.confirmed().filter(original="cat").count() == 1


def test_a_correction_in_a_reworded_sentence_is_judged_again(course):
    first = make_revision(course, "She [have→has] a cat.")
    accept_and_send(first)
    carried = resubmit(first.diary, "They have a cat.").corrections.get()
    assert (carried.decision, carried.repeated) == ("pending", False)


def test_adding_a_full_stop_leaves_no_stale_or_doubled_sentence(course):
    first = make_revision(course, "It rained. She [have→has] a cat")
    second = resubmit(first.diary, "It rained. She [have→has] a cat.")
    assert second.sentence_texts == ["It rained.", "She have a cat."]
    assert second.corrections.count() == 1
    assert [revision.stage for revision in first.diary.revisions.all()] == ["replaced", "waiting"]


def test_unsent_work_moves_to_the_newer_revision(tab, edits, revision):
    tab.do("decide", edits[0], decision="accepted")
    tab.do("remark", kind="good", **tab.on("We walked"))
    tab.do("summarise", text="Nice", mark="A")
    second = resubmit(revision.diary, "Hi. " + revision.text)
    carried = second.corrections.get()
    assert (carried.edit.original(second.text), carried.decision, carried.repeated) == ("have", "accepted", False)
    assert (second.remarks.get().quoted, second.summary.comment) == ("We walked", "Nice")


def test_unsent_work_survives_a_learner_who_keeps_changing_the_text(open_tab, course):
    tab = open_tab(make_revision(course, "She have two [cat→cats]."))
    tab.do("band", tab.revision.corrections.get(), text=2)
    tab.do("retype", text="had", **tab.on("have"))
    for text in ["Then she have two cat.", "Then she have two cat. It rained."]:
        carried = resubmit(tab.revision.diary, text).corrections.values_list("replacement", "teacher_band")
        assert list(carried) == [("had", None), ("cats", 2)]


def test_a_rejection_does_not_silence_the_corrector_in_a_reworded_sentence(course):
    first = make_revision(course, "They [have→has] a cat.", each=[{"decision": "rejected"}])
    accept_and_send(first)
    suggested = resubmit(first.diary, "She [have→has] a cat.").corrections.get()
    assert (suggested.decision, suggested.repeated) == ("pending", False)


def test_an_error_that_a_cap_kept_back_is_counted_once(course):
    assignment = make_assignment(course, edit_cap=1, fold_overflow=False)
    first = make_revision(course, "She [have→has] two [cat→cats].", assignment=assignment)
    accept_and_send(first)
    accept_and_send(resubmit(first.diary, "She has two cat."))
    for for_teacher in [True, False]:
        progress = Progress(first.diary.learner, course, for_teacher)
        assert progress.type_counts == [("NOUN:NUM", 1), ("VERB:SVA", 1)]
