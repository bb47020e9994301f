import re

from django.test import Client
from django.urls import reverse

from corrections.models import Job, Queue, Role, User, Worker
from corrections.status import JOB_NAMES
from corrections.tasks import import_job_kinds
from corrections.tasks.diaries import correct_revision
from corrections.tasks.jobs import KINDS
from corrections.tasks.versions import rebuild_model
from tests.factories import accept_and_send, make_course, make_learner, make_revision, make_teacher

PASSWORDS = dict.fromkeys(["password1", "password2", "new_password1", "new_password2"], "a quiet red pen")


def link_from(response):
    return re.search(r'id="link"[^>]*>http://testserver(.*?)<', response.text)[1]


def test_status_shows_each_queues_workers_and_backlog(client, admin):
    Worker.beat("one", [Queue.DIARIES, Queue.QUICK])
    for state in ["queued", "queued", "running", "done"]:
        Job.objects.create(kind="correct_revision", queue=Queue.DIARIES, state=state)
    page = client.get(reverse("status"))
    assert [backlog[1:4] for backlog in page.context["backlogs"]] == [(1, 1, 2), (1, 0, 0), (0, 0, 0)]
    assert page.context["disk"]["database"] > 0


def test_failed_jobs_are_listed_and_retried(client, admin):
    jobs = [correct_revision.enqueue(revision_id=0) for _ in range(3)]
    Job.objects.update(state=Job.State.FAILED, error="Its worker stopped.")
    assert client.get(reverse("status")).text.count("Its worker stopped.") == 3
    client.post(reverse("job_retry", args=[jobs[0].pk]))
    assert Job.objects.filter(state=Job.State.QUEUED).count() == 1
    client.post(reverse("jobs_retry"))
    assert Job.objects.filter(state=Job.State.QUEUED).count() == 3


def test_every_kind_of_job_has_a_name():
    import_job_kinds()
    assert {name for name, kind in KINDS.items() if kind.function.__module__.startswith("corrections")} <= set(
        JOB_NAMES
    )


def test_a_rebuild_cannot_be_cancelled(client, admin):
    client.post(reverse("job_cancel", args=[rebuild_model.enqueue(language="en").pk]))
    assert Job.objects.get().unfinished


def test_acceptance_counts_decided_suggestions_and_quotes_no_diary(client, admin):
    course = make_course()
    for each in [{}, {}, {"decision": "rejected"}, {"doubtful": True}, {"origin": "teacher"}]:
        accept_and_send(make_revision(course, "Two [zebra→zebras].", each=[each | {"error_type": "NOUN:NUM"}]))
    page = client.get(reverse("status"))
    assert list(page.context["acceptance"]) == [
        {"language": "en", "error_type": "NOUN:NUM", "decided": 3, "accepted": 2}
    ]
    assert "67%" in page.text
    assert "zebra" not in page.text


def test_an_invitation_makes_a_teacher(client, admin):
    Client().post(link_from(client.post(reverse("invite_teacher"))), {"name": "T", "username": "new", **PASSWORDS})
    assert User.objects.get(username="new").role == Role.TEACHER


def test_a_password_link_lets_a_learner_back_in(client, admin):
    learner = make_learner()
    Client().post(link_from(client.post(reverse("reset_link", args=[learner.pk]))), PASSWORDS)
    assert Client().login(username=learner.username, password=PASSWORDS["password1"])


def test_deactivating_signs_out_and_the_class_can_be_moved(client, admin):
    leaver, successor, theirs = make_teacher(), make_teacher(), Client()
    course = make_course(leaver)
    theirs.force_login(leaver)
    assert "No active teacher" in client.post(reverse("deactivate", args=[leaver.pk]), follow=True).text
    assert theirs.get(reverse("queue")).status_code == 302
    for refused in [[], [leaver.pk], [make_learner().pk]]:
        assert client.post(reverse("move_class", args=[course.pk]), {"teachers": refused}).context["form"].errors
    client.post(reverse("move_class", args=[course.pk]), {"teachers": [successor.pk]})
    assert course.teachers.get() == successor
    client.post(reverse("reactivate", args=[leaver.pk]))
    assert User.objects.get(pk=leaver.pk).is_active


def test_an_admin_cannot_deactivate_themselves(client, admin):
    assert client.post(reverse("deactivate", args=[admin.pk])).status_code == 404


def test_queries_do_not_grow_with_the_school(client, admin, django_assert_max_num_queries):
    for _ in range(15):
        accept_and_send(make_revision(make_course()))
    for name in ["status", "corpus", "models", "people", "people_learners", "people_classes"]:
        with django_assert_max_num_queries(14):
            assert client.get(reverse(name)).status_code == 200
