"""Whatever breaks, a diary ends with one set of edits or with a failure that can be retried."""

import signal
import subprocess
import time

import pytest
from django.conf import settings

from corrections.models import Correction, Diary, Job, Queue, Worker
from corrections.tasks.diaries import submit
from corrections.tasks.jobs import MAX_FAILURES, announce, retry
from tests.factories import make_course, make_learner
from tests.servers import wait_for

TEXT = "One oops and another oops."


@pytest.fixture
def hand_in(transactional_db):
    course = make_course()
    learner = make_learner(course)
    return lambda text=TEXT: submit(Diary.objects.create(course=course, learner=learner), text)


def reach(revision, state):
    return wait_for(Job.objects.filter(revisions=revision, state=state).first, seconds=90)


def release(revision):
    (settings.DATA_DIR / f"go-{revision.pk}").touch()


def assert_one_set_of_edits(revision):
    reach(revision, Job.State.DONE)
    assert [correction.original for correction in revision.corrections.all()] == ["oops", "oops"]


def add_teachers_edit(revision):
    return revision.corrections.create(
        start=0, end=4, replacement="Stay", origin="teacher", decision="accepted", importance=0.5, comment="Mine"
    )


def test_a_diary_handed_in_with_no_worker_is_corrected_when_one_comes(hand_in, hire):
    revision = hand_in()
    hire()
    assert_one_set_of_edits(revision)


def test_a_worker_killed_in_mid_task_loses_nothing(hand_in, hire):
    doomed = hire()
    revision = hand_in(f"Wait. {TEXT}")
    reach(revision, Job.State.RUNNING)
    add_teachers_edit(revision)
    doomed.kill_group()
    release(revision)
    hire()
    reach(revision, Job.State.DONE)
    assert list(revision.corrections.values_list("comment", "decision")) == [
        ("Mine", "accepted"),
        *[("", "pending")] * 2,
    ]


def test_a_frozen_worker_that_wakes_after_being_replaced_stores_nothing(hand_in, hire):
    frozen = hire(env={"AKAPEN_HEARTBEAT_SECONDS": "60"})  # it never beats, so it is never frozen holding a lock
    revision = hand_in(f"Wait. {TEXT}")
    reach(revision, Job.State.RUNNING)
    frozen.send_signal(signal.SIGSTOP)
    release(revision)
    second = hire()
    assert_one_set_of_edits(revision)
    second.kill_group()
    revision.corrections.all().delete()  # so that anything the first worker stores would show
    frozen.send_signal(signal.SIGCONT)
    assert_one_set_of_edits(hand_in())
    assert not revision.corrections.exists()


def test_a_task_delivered_many_times_to_two_workers_runs_once(hand_in, hire):
    hire(), hire()
    revision = hand_in(f"Wait. {TEXT}")
    for _ in range(5):
        announce(revision.job)
    reach(revision, Job.State.RUNNING)
    assert_one_set_of_edits(hand_in())  # behind the copies, which the other worker has therefore seen
    release(revision)
    assert_one_set_of_edits(revision)
    assert Job.objects.get(revisions=revision).run == 1


def test_an_emptied_broker_loses_nothing(hand_in, hire, broker_outage):
    revisions = [hand_in() for _ in range(3)]
    with broker_outage():
        pass
    hire()
    for revision in revisions:
        assert_one_set_of_edits(revision)


def test_diaries_are_taken_while_the_broker_is_down(hand_in, hire, broker_outage):
    worker = hire()
    assert_one_set_of_edits(hand_in())
    with broker_outage():
        revision = hand_in()
    assert_one_set_of_edits(revision)
    assert worker.poll() is None


def test_a_database_outage_in_mid_task_loses_nothing(hand_in, hire, database_outage):
    worker = hire()
    decided = hand_in()
    assert_one_set_of_edits(decided)
    decided.corrections.update(decision=Correction.Decision.REJECTED)
    running, waiting = hand_in(f"Wait. {TEXT}"), hand_in()
    reach(running, Job.State.RUNNING)
    with database_outage():
        release(running)
        time.sleep(1)  # the worker finds the database gone
    assert_one_set_of_edits(running)
    assert_one_set_of_edits(waiting)
    assert [correction.decision for correction in decided.corrections.all()] == ["rejected", "rejected"]
    assert worker.poll() is None


def test_text_that_always_raises_fails_visibly_stays_out_of_the_log_and_can_be_retried(hand_in, hire):
    worker = hire(stderr=subprocess.PIPE, text=True)
    revision = hand_in(f"Raise my secret. {TEXT}")
    job = reach(revision, Job.State.FAILED)
    assert (job.run, "secret" in job.error) == (MAX_FAILURES, False)

    type(revision).objects.filter(pk=revision.pk).update(text=TEXT)  # as good as a fix of the fault
    retry(job)
    assert_one_set_of_edits(revision)
    worker.kill_group()
    log = worker.stderr.read()
    assert "ValueError" in log
    assert "secret" not in log


def test_text_that_always_kills_its_worker_fails_and_blocks_nobody(hand_in, hire):
    poison, behind = hand_in("Crash."), hand_in()
    for _ in range(MAX_FAILURES):
        assert hire(wait=False).wait(90) == -signal.SIGKILL
    hire()
    assert reach(poison, Job.State.FAILED).error == "Its worker stopped."
    assert_one_set_of_edits(behind)


def test_a_worker_that_is_stuck_ends_itself(hand_in, hire):
    stuck = hire(env={"AKAPEN_JOB_SECONDS": "0.5"}, stderr=subprocess.DEVNULL)
    revision = hand_in(f"Wait. {TEXT}")
    assert stuck.wait(90) == 1
    release(revision)
    hire()
    assert_one_set_of_edits(revision)


def test_a_worker_for_diaries_leaves_heavy_jobs_alone(hand_in, hire):
    heavy = Job.objects.create(kind="rescore", queue=Queue.HEAVY, arguments={"language_code": "en"})
    announce(heavy)
    hire()
    assert_one_set_of_edits(hand_in())
    assert Job.objects.get(pk=heavy.pk).state == Job.State.QUEUED
    hire("heavy")
    wait_for(Job.objects.filter(pk=heavy.pk, state=Job.State.DONE).exists)


def test_a_worker_that_is_told_to_stop_signs_off(hire):
    worker = hire()
    worker.terminate()
    worker.wait(60)
    assert not Worker.objects.exists()
