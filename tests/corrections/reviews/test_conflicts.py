from corrections.models import Diary, Feedback
from corrections.reviewing.intake import add_suggestions, store_scores
from corrections.views import reviews
from tests.factories import accept_and_send, make_revision, resubmit, suggestions


def test_a_colleagues_decision_is_shown_before_it_can_be_overwritten(tab, other_tab, edits):
    other_tab.do("decide", edits[0], decision="rejected")
    tab.do("decide", *edits, decision="accepted", status=409)
    assert "Another teacher or tab changed this first" in tab.html
    assert tab.stored("decision") == ["rejected", "pending", "pending"]
    tab.do("decide", *edits, decision="accepted")
    assert tab.stored("decision") == ["accepted"] * 3


def test_two_teachers_can_work_on_different_edits(tab, other_tab, edits):
    other_tab.do("decide", edits[0], decision="rejected")
    tab.do("decide", edits[1], decision="accepted")
    assert tab.stored("decision") == ["rejected", "accepted", "pending"]


def test_a_page_is_never_in_conflict_with_itself(tab, edits):
    tab.do("decide", edits[0], decision="accepted", seen="{}")
    tab.do("decide", edits[0], decision="rejected", seen="{}")
    assert tab.stored("decision")[0] == "rejected"


def test_a_second_tab_does_not_overwrite_the_overall_comment(tab, open_tab, revision):
    open_tab(revision).do("summarise", text="First")
    tab.do("summarise", text="Second", status=409)
    assert revision.summary.comment == "First"


def test_undo_leaves_a_colleagues_later_decision(tab, other_tab, edits):
    tab.do("decide", edits[0], decision="accepted")
    step = tab.last
    other_tab.do("news")
    other_tab.do("decide", edits[0], decision="rejected")
    tab.do("undo", undone=step, status=409)
    assert tab.stored("decision")[0] == "rejected"


def test_nothing_unseen_is_sent(tab, other_tab, edits):
    other_tab.do("comment", edits[0], text="Mine")
    tab.do("send", status=409)
    assert not Feedback.objects.exists()
    tab.do("send")
    assert Feedback.objects.exists()


def test_a_review_that_was_sent_takes_no_more_changes(tab, other_tab, edits):
    other_tab.do("send")
    tab.do("decide", edits[0], decision="accepted", status=409)
    assert tab.stored("decision")[0] == "pending"


def test_sending_again_after_a_lost_answer_goes_on_to_the_next_diary(tab, other_tab):
    for _ in range(2):
        assert tab.do("send", step="lost-answer")["HX-Redirect"] == "/queue/"
    other_tab.do("send", status=409)
    assert Feedback.objects.count() == 1


def test_a_diary_deleted_while_a_step_is_on_its_way_closes_the_review(tab, edits, revision, monkeypatch):
    monkeypatch.setattr(reviews, "taught_revision", lambda request, pk: revision)
    Diary.objects.all().delete()
    tab.do("decide", edits[0], decision="accepted", status=409)
    assert "closed in the meantime" in tab.html


def test_a_review_that_was_replaced_cannot_be_sent(tab, revision):
    resubmit(revision.diary, "Something else.")
    tab.do("send", status=409)
    assert "newer revision" in tab.html
    assert not Feedback.objects.exists()


def test_late_suggestions_leave_the_teachers_work_and_list_alone(open_tab, course):
    tab = open_tab(make_revision(course, "She have two cat."))
    tab.do("retype", text="had", **tab.on("have"))
    mine = tab.listed
    for _ in range(2):
        add_suggestions(tab.revision, suggestions("She [have→has] two [cat→cats]."))
    assert tab.stored("replacement", "decision") == [("had", "accepted"), ("cats", "pending")]

    tab.do("news")
    assert tab.listed == mine
    assert "1 suggestion has arrived" in tab.html
    tab.do("news", afresh=True)
    assert len(tab.listed) == 2


def test_suggestions_that_come_after_sending_are_dropped(course):
    revision = make_revision(course, "She have two cat.")
    accept_and_send(revision)
    add_suggestions(revision, suggestions("She [have→has] two [cat→cats]."))
    assert not revision.corrections.exists()


def test_a_score_for_words_that_were_rewritten_since_is_dropped(tab, edits, revision):
    tab.do("rewrite", edits[0], text="had")
    store_scores(revision, edits)
    assert tab.stored("importance")[0] is None


def test_after_sending_only_a_missing_score_arrives_and_only_until_it_is_read(course):
    revision = make_revision(course, "[a→b] [c→d] [e→f]", each=[{"importance": 0.5}] + [{"importance": None}] * 2)
    feedback = accept_and_send(revision)
    rows = list(revision.corrections.all())
    for row in rows:
        row.importance = 0.9
    store_scores(revision, rows[:2])
    Feedback.objects.update(read_at=feedback.sent_at)
    store_scores(revision, rows)
    assert [row.importance for row in revision.corrections.all()] == [0.5, 0.9, None]
