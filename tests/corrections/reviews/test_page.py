import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from corrections.models import Correction, Diary, Job, Queue, Role, Worker
from corrections.tasks.diaries import submit
from tests.factories import (
    accept_and_send,
    make_assignment,
    make_course,
    make_learner,
    make_revision,
    make_teacher,
    make_user,
    resubmit,
)


def rows(tab, group):
    return tab.do("news", afresh=True).context["desk"].rows[group]


def test_the_list_is_by_importance_among_likely_edits(open_tab, course):
    each = [
        {"importance": 0.1},
        {"importance": 0.99, "scored_band": 2, "confidence": 0.2, "doubtful": True},
        {"importance": 0.9, "scored_band": 2, "confidence": 0.55},
        {"importance": 0.8, "scored_band": 2, "confidence": 0.95, "reason": "negation"},
    ]
    tab = open_tab(make_revision(course, "[a→form] [b→doubtful] [c→unsure] [d→sure]", each=each))
    assert [row.correction.replacement for row in rows(tab, "likely")] == ["sure", "unsure", "form"]
    assert [row.correction.replacement for row in rows(tab, "doubtful")] == ["doubtful"]
    assert "Changes the meaning" in tab.html
    assert "reverses the negation" in tab.html


def test_the_list_keeps_its_order_while_the_page_is_open(tab, open_tab, edits, revision):
    before = tab.listed
    tab.do("band", edits[2], text=2)
    assert tab.listed == before
    assert open_tab(revision).listed[0] == edits[2].pk


def test_an_error_that_the_learner_keeps_making_is_flagged(open_tab, course):
    learner = make_learner(course)
    for marked in ["He [have→has] two [dog→dogs].", "It [have→has] legs."]:
        accept_and_send(make_revision(course, marked, learner))
    accept_and_send(make_revision(course, "I saw two [dog→dogs]."))
    tab = open_tab(make_revision(course, "She [have→has] two [cat→cats].", learner))
    assert [row.recurring for row in rows(tab, "likely")] == [2, 0]


def test_the_bank_offers_ones_own_comments_by_type_the_most_used_first(tab, other_tab, open_tab, course, edits):
    for text in ["Often", "Often", "Once"]:
        earlier = make_revision(course)
        open_tab(earlier).do("comment", earlier.corrections.first(), text=text)
    other_tab.do("comment", edits[0], text="A colleague's")
    assert tab.do("news").context["desk"].comment_bank == {"VERB:SVA": ["Often", "Once"]}


def test_the_page_tells_how_the_corrector_is_doing_and_can_retry_it(open_tab, course):
    tab = open_tab(submit(Diary.objects.create(course=course, learner=make_learner(course)), "She have a cat."))
    assert "No worker is running" in tab.html
    assert "No worker is running" in tab.client.get(reverse("queue")).text
    Worker.objects.create(name="one", queues=Queue.DIARIES)
    assert "still at work" in tab.do("news").text
    Job.objects.update(state=Job.State.FAILED, error="The model folder is damaged.")
    assert "The model folder is damaged." in tab.do("news").text
    assert "The corrector failed" in tab.client.get(reverse("queue")).text
    assert "still at work" in tab.do("retry").text
    assert Job.objects.get().state == Job.State.QUEUED


def test_a_diary_that_no_corrector_has_read_is_not_called_correct(open_tab, teacher):
    tab = open_tab(make_revision(make_course(teacher, language="de"), "Ich hat Hunger."))
    assert "This language has no corrector yet" in tab.html


def test_only_the_learners_own_title_is_marked_as_the_classs_language(open_tab, teacher):
    course = make_course(teacher, language="ja")
    untitled, titled = (open_tab(make_revision(course, "雨。", title=title)) for title in ["", "日記"])
    for page in [untitled.html, untitled.client.get(reverse("queue")).text]:
        assert ">Untitled diary<" in page
        assert 'lang="ja">Untitled diary' not in page
    assert 'lang="ja">日記' in titled.html


def test_everyones_text_stays_text(open_tab, course):
    html = '"><img src=x>'
    assignment = make_assignment(course, title=html, prompt=html)
    for _ in range(2):
        revision = make_revision(
            course, f"{html} [{html}→{html}!]", make_learner(course, name=html), assignment=assignment
        )
    tab = open_tab(revision)
    pages = [tab.client.get(reverse(name)) for name in ["queue", "queue_same_edits"]]
    tab.do("comment", revision.corrections.get(), text=html)
    tab.do("remark", kind="comment", text=html, start=0, end=9)
    pages.append(tab.do("summarise", text=html, mark=html[:12]))
    tab.do("send")
    pages += [tab.client.get(reverse("review", args=[revision.pk])), tab.client.get(reverse("queue_sent"))]
    for page in pages:
        assert "&lt;img src=x" in page.text
        assert "<img src=x" not in page.text


def test_an_edit_of_another_diary_is_not_found_and_nothing_changes(tab, edits, course):
    tab.do("decide", edits[0], make_revision(course).corrections.first(), decision="accepted", status=404)
    assert not Correction.objects.exclude(decision="pending")


@pytest.mark.parametrize("who", ["writer", "teacher of another class", "admin"])
def test_to_anyone_but_the_classs_teachers_the_review_does_not_exist(client, revision, edits, who):
    outsider = {"writer": revision.diary.learner, "admin": make_user(Role.ADMIN)}.get(who) or make_teacher()
    make_course(make_teacher() if who == "writer" else outsider)
    client.force_login(outsider)
    pk = revision.pk
    responses = [
        client.get(reverse("review", args=[pk])),
        client.get(reverse("review_next", args=[pk])),
        client.get(reverse("same_edit", args=[pk, edits[0].pk])),
        *(client.post(reverse(name, args=[pk])) for name in ["review_news", "review_retry", "review_take_back"]),
        client.post(reverse("review_step", args=[pk, "send"]), {"page": "p", "step": "1"}),
    ]
    assert {response.status_code for response in responses} == {404}


def test_queries_do_not_grow_with_the_data(open_tab, teacher, course):
    def queries(size):
        for _ in range(size):
            make_revision(make_course(teacher))
            accept_and_send(earlier := make_revision(course, "She [have→has] two [cat→cats]. " * size))
        revision = resubmit(earlier.diary, "He [go→goes] home. " * size + earlier.text)
        for start in range(size):
            revision.remarks.create(start=start, end=start + 1, comment="Hm")
        make_revision(course)
        tab = open_tab(revision)
        urls = [reverse(name) for name in ["queue", "queue_sent", "queue_same_edits"]]
        first = revision.corrections.first()
        with CaptureQueriesContext(connection) as captured:
            for url in [*urls, reverse("review", args=[revision.pk])]:
                assert tab.client.get(url).status_code == 200
            tab.do("decide", first, decision="accepted")
        return len(captured)

    assert queries(1) == queries(6)
