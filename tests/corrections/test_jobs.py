import os
from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.utils import timezone

from corrections.models import Attempt, CorpusImport, Draft, Job, OneTimeLink, Queue, Role, TextCheck, Worker
from corrections.tasks import sweep
from corrections.tasks.jobs import job_kind, run_job
from edits.errors import InputError
from tests.factories import make_course, make_learner

pytestmark = pytest.mark.django_db

LONG_AGO = timezone.now() - timedelta(days=400)


def note_failure(job, steps):
    Job.objects.filter(pk=job.pk).update(log=f"Gave up: {job.error}")


@job_kind(Queue.HEAVY, on_failure=note_failure)
def follow_steps(job, steps):
    for index, step in enumerate(steps):
        if step == "refuse":
            raise InputError("Not a dump.")
        if step == "cancel":
            job.cancel()
        job.report(index / len(steps), step)


def outcome(*steps):
    job = follow_steps.enqueue(steps=steps)
    run_job(job.pk)
    job.refresh_from_db()
    return job.state, job.log


def test_each_new_message_is_logged_once():
    assert outcome("read", "read", "write") == ("done", "read\nwrite\n")


def test_a_cancelled_job_stops_at_its_next_report():
    assert outcome("read", "cancel", "write") == ("cancelled", "read\n")


def test_bad_input_is_not_tried_again():
    assert outcome("refuse") == ("failed", "Gave up: Not a dump.")


def test_a_command_hears_progress_and_errors():
    heard = []
    with pytest.raises(InputError):
        follow_steps.run_here(lambda *report: heard.append(report), steps=["read", "refuse"])
    assert (heard, Job.objects.get().state) == ([(0, "read")], "failed")


@pytest.mark.parametrize(("busy", "announcements"), [(False, 1), (True, 0)])
def test_a_backlog_is_not_mistaken_for_lost_messages(busy, announcements, django_capture_on_commit_callbacks):
    Worker.beat("worker", [Queue.HEAVY])
    Job.objects.create(queue=Queue.HEAVY, due=LONG_AGO, touched=timezone.now() - timedelta(minutes=1))
    Job.objects.create(queue=Queue.HEAVY, state="running" if busy else "done")
    with django_capture_on_commit_callbacks() as wake_ups:
        sweep.recover_jobs()
    assert len(wake_ups) == announcements


def test_health_needs_a_live_worker_for_diaries(client):
    Worker.beat("heavy", [Queue.HEAVY])
    assert client.get("/health/").status_code == 503
    Worker.beat("diaries", [Queue.DIARIES])
    assert client.get("/health/").json() == {"database": True, "worker": True}
    Worker.objects.update(seen=LONG_AGO)
    assert client.get("/health/").status_code == 503


def test_clean_up_takes_what_has_expired_and_nothing_else():
    course = make_course()
    ages = {Draft: "saved_at", OneTimeLink: "expires", TextCheck: "created", Worker: "seen", Job: "touched"}
    ages |= {Attempt: "expires", Session: "expire_date"}
    for name in ["old", "new"]:
        tomorrow = timezone.now() + timedelta(days=1)
        Draft.objects.create(learner=make_learner(course), course=course)
        OneTimeLink.invite(Role.TEACHER)
        TextCheck.objects.create()
        Worker.beat(name, [Queue.DIARIES])
        Job.objects.create(queue=Queue.DIARIES, state="done")
        Attempt.objects.create(expires=tomorrow)
        Session.objects.create(session_key=name, expire_date=tomorrow)
        for model, field in ages.items() if name == "old" else []:
            model.objects.update(**{field: LONG_AGO})
    Job.objects.create(queue=Queue.DIARIES, state="failed", touched=LONG_AGO)
    sweep.clean_up()
    assert {model: model.objects.count() for model in ages} == dict.fromkeys(ages, 1) | {Job: 2}


def test_clean_up_takes_old_leftover_files_but_not_a_waiting_import_or_a_model(data_folder):
    old = ["uploads/corpus/abandoned", "uploads/corpus/waiting", "models/.en-2-unfinished", "models/en-1"]
    for name in [*old, "uploads/corpus/new"]:
        (data_folder / name).mkdir(parents=True)
        os.utime(data_folder / name, (0, 0) if name in old else None)
    CorpusImport.objects.create(path="corpus/waiting/upload", job=Job.objects.create())
    sweep.clean_up()
    assert {path.name for path in data_folder.glob("*/**/*")} == {"corpus", "waiting", "new", "en-1"}
