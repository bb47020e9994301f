import json
from datetime import timedelta

import pytest
from django.db.models import F
from django.urls import reverse

from corrections.models import Correction, Revision
from tests.factories import accept_and_send, make_course, make_revision, make_teacher

GRAVE = [{"importance": 0.95, "scored_band": 2}]


@pytest.fixture
def client(client, teacher):
    client.force_login(teacher)
    return client


def submitted(ago, course, **options):
    revision = make_revision(course, **options)
    Revision.objects.filter(pk=revision.pk).update(
        submitted_at=F("submitted_at") - ago, queued_as_of=F("queued_as_of") - ago
    )
    return revision


def queued(client, **query):
    return list(client.get(reverse("queue"), query).context["page"])


def test_important_diaries_go_first_but_none_starves(client, course):
    grave = make_revision(course, each=GRAVE)
    slight = submitted(timedelta(hours=5), course)
    doubtful = make_revision(course, each=[GRAVE[0] | {"doubtful": True}])
    long_waiting = submitted(timedelta(days=2), course, marked="All is well.")
    assert queued(client) == [long_waiting, grave, slight, doubtful]
    assert queued(client, order="time") == [long_waiting, slight, grave, doubtful]


def test_the_queue_holds_what_waits_in_the_teachers_own_running_classes(client, teacher, course):
    mine = [make_revision(course), make_revision(make_course(teacher))]
    accept_and_send(make_revision(course))
    make_revision(make_course(teacher, archived=True))
    foreign = make_revision(make_course())
    assert queued(client) == queued(client, order="x", page="x", **{"class": "9" * 30}) == mine
    assert queued(client, **{"class": course.pk}) == mine[:1]
    assert queued(client, **{"class": foreign.diary.course_id}) == []


def test_next_keeps_to_the_chosen_class_and_comes_round_to_what_was_skipped(client, teacher, course):
    first, _, second = make_revision(course), make_revision(make_course(teacher)), make_revision(course)
    choice = f"?class={course.pk}&order=time"
    for here, there in [(first, second), (second, first)]:
        response = client.get(reverse("review_next", args=[here.pk]) + choice)
        assert response.url == reverse("review", args=[there.pk]) + choice


def test_empty_pages_say_what_to_do(client, teacher):
    assert "Make a class" in client.get(reverse("queue")).text
    make_course(teacher)
    assert "set an assignment" in client.get(reverse("queue")).text
    assert "Review a waiting diary" in client.get(reverse("queue_sent")).text
    assert "Go on with the waiting diaries" in client.get(reverse("queue_same_edits")).text


def decide_once(client, corrections, decision, seen=None):
    values = {"correction": [c.pk for c in corrections], "decision": decision, "page": "p", "seen": json.dumps(seen)}
    return client.post(reverse("decide_same_edits"), values)


def test_the_same_edit_is_offered_once_for_the_teachers_own_diaries(client, open_tab, course):
    mine = [make_revision(course, f"{name} [go→goes] home. [a→{name}]") for name in ["He", "She", "It"]]
    make_revision(course, "He [go→goes].", each=[{"doubtful": True}])
    make_revision(make_course(), "He [go→goes].")
    [group] = client.get(reverse("queue_same_edits")).context["groups"]
    assert [correction.revision for correction in group["corrections"]] == mine
    assert "Also in 2 other diaries" in open_tab(mine[0]).html


def test_deciding_once_spares_what_others_dealt_with_and_can_be_undone(client, open_tab, course):
    rows = [make_revision(course, "He [go→goes].").corrections.get() for _ in range(4)]
    open_tab(rows[0].revision).do("decide", rows[0], decision="rejected")
    open_tab(rows[1].revision).do("send")
    assert "2 were left alone" in decide_once(client, rows, "accepted").text
    decisions = Correction.objects.order_by("pk").values_list("decision", flat=True)
    assert list(decisions.all()) == ["rejected", "pending", "accepted", "accepted"]
    decide_once(client, rows[2:], "pending")
    assert list(decisions.all()) == ["rejected", "pending", "pending", "pending"]


def test_another_teachers_edit_cannot_be_decided_along_with_ones_own(client, edits):
    foreign = make_revision(make_course(make_teacher())).corrections.first()
    assert decide_once(client, [edits[0], foreign], "accepted").status_code == 404
    assert not Correction.objects.exclude(decision="pending")
