"""From a submitted diary to its ranked list, with the starters and the real scorer."""

import pytest

from corrections.models import Correction, Diary, Job
from corrections.tasks import sweep
from corrections.tasks.diaries import score_revision, submit
from edits.edit import apply_edits
from tests.factories import accept_and_send, make_course, make_learner, make_revision

pytestmark = pytest.mark.django_db


def hand_in(text, language="en"):
    course = make_course(language=language)
    return submit(Diary.objects.create(course=course, learner=make_learner(course)), text)


@pytest.mark.parametrize(
    ("language", "text", "corrected"),
    [
        ("en", "Hello!\r\n\r\n  She have two cat.", "Hello!\r\n\r\n  She has two cats."),
        ("ja", "𠮷田です😀私わ学生です。", "𠮷田です😀私は学生です。"),
    ],
)
def test_a_diary_is_corrected_and_scored(run_jobs, language, text, corrected):
    revision = hand_in(text, language)
    run_jobs()
    likely = revision.corrections.filter(doubtful=False)
    assert apply_edits(text, [correction.edit for correction in likely]) == corrected
    for correction in likely:
        assert 0 <= correction.importance <= 1
        assert all([correction.confidence, correction.reason, correction.corrector_version, correction.scorer_version])


def test_a_language_without_a_model_still_reaches_its_teacher(run_jobs):
    revision = hand_in("Je suis allé au parc.", "fr")
    run_jobs()
    assert (Job.objects.get().state, revision.corrections.count()) == ("done", 0)


def test_late_suggestions_leave_sent_feedback_alone(run_jobs):
    revision = hand_in("She have two cat.")
    accept_and_send(revision, comment="Fine.")
    run_jobs()
    assert (Job.objects.get().state, revision.corrections.count()) == ("done", 0)


def test_a_teachers_edit_is_scored_and_the_others_keep_their_scores(run_jobs):
    revision = make_revision(make_course(), "I [can→cannot] [swam→swim].", each=[{"importance": None}])
    score_revision.enqueue(revision_id=revision.pk)
    run_jobs()
    added, other = revision.corrections.all()
    assert (added.reason, other.importance) == ("negation", 0.15)


def test_a_new_scorer_rescores_only_what_is_unsent_and_only_once(run_jobs):
    course = make_course()
    waiting, sent = make_revision(course), make_revision(course)
    accept_and_send(sent)
    Correction.objects.update(scorer_version="older")
    for _ in range(2):
        sweep.rescore_outdated()
        sweep.rescore_outdated()
        run_jobs()
    assert Job.objects.get().state == "done"
    assert not waiting.corrections.filter(scorer_version="older").exists()
    assert not sent.corrections.exclude(scorer_version="older").exists()
