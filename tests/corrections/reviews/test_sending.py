import pytest
from django.urls import reverse

from corrections.models import Correction, Feedback
from tests.factories import accept_and_send, make_assignment, make_revision, resubmit


def delivered(revision):
    return [(c.replacement, c.delivery) for c in revision.corrections.delivered()]


def test_only_accepted_edits_go_with_the_comment_and_the_mark(tab, edits, revision, teacher):
    tab.do("decide", edits[0], decision="accepted")
    tab.do("decide", edits[1], decision="rejected")
    tab.do("summarise", text="Good work", mark="B+")
    assert delivered(revision) == []
    assert tab.do("send")["HX-Redirect"] == reverse("queue")
    assert delivered(revision) == [("has", "shown")]
    assert Feedback.objects.values_list("teacher", "comment", "mark").get() == (teacher.pk, "Good work", "B+")


def test_sent_feedback_shows_the_teacher_what_the_learner_has(tab, open_tab, edits, revision):
    tab.do("decide", edits[0], decision="accepted")
    tab.do("send")
    html = open_tab(revision).html
    assert "<ins>has</ins></span> two cat. We walked to park." in html
    assert html.count("Not sent") == 2


@pytest.mark.parametrize(("fold", "rest"), [(True, [("cats", "folded")]), (False, [])])
def test_the_focus_comes_first_and_the_cap_holds_back_the_rest(course, fold, rest):
    assignment = make_assignment(course, focus_types=["DET"], edit_cap=2, fold_overflow=fold)
    revision = make_revision(course, "She [have→has] two [cat→cats] in [→the ]park.", assignment=assignment)
    accept_and_send(revision)
    assert delivered(revision) == [("the ", "shown"), ("has", "shown"), *rest]
    assert revision.corrections.confirmed().count() == 3


def test_an_overruled_band_wins_over_the_score(tab, edits, revision):
    tab.do("band", edits[2], text=2)
    accept_and_send(revision)
    assert delivered(revision)[0] == ("the ", "shown")


def test_only_confident_edits_may_reach_a_learner_unreviewed(course):
    each = [{}, {"confidence": 0.6}, {"doubtful": True}, {"decision": "rejected"}]
    make_revision(course, "[a→b] [c→d] [e→f] [g→h]", each=each)
    assert [c.replacement for c in Correction.objects.instant()] == ["b"]


def test_unread_feedback_can_be_taken_back(tab, revision):
    accept_and_send(revision, "Oops")
    page = tab.client.post(reverse("review_take_back", args=[revision.pk]), follow=True)
    assert page.context["desk"].open
    assert page.context["desk"].summary.comment == "Oops"
    assert (delivered(revision), Feedback.objects.count()) == ([], 0)


@pytest.mark.parametrize("then", ["read", "revised"])
def test_feedback_that_the_learner_has_acted_on_stays(tab, revision, then):
    feedback = accept_and_send(revision)
    if then == "read":
        Feedback.objects.update(read_at=feedback.sent_at)
    else:
        resubmit(revision.diary, "She has two cats.")
    page = tab.client.post(reverse("review_take_back", args=[revision.pk]), follow=True)
    assert "stays as it is" in page.text
    assert len(delivered(revision)) == 3
