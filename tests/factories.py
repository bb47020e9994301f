"""Rows for tests. A diary is written with its suggestions marked in place: `She [have→has] a cat.`"""

from itertools import count

from corrections.models import Assignment, Correction, Course, Diary, Enrolment, Role, Summary, User
from corrections.reviewing.intake import add_suggestions, open_revision
from corrections.reviewing.sending import send_feedback
from edits.edit import Edit
from edits.error_types import classify
from edits.languages import get_language
from edits.marked import MARK, unmark

serial = count(1)


def make_user(role, username=None, password=None, **fields):
    return User.objects.create_user(username or f"{role}{next(serial)}", password, role=role, **fields)


def make_teacher(**fields):
    return make_user(Role.TEACHER, **fields)


def make_learner(course=None, student_id="", **fields):
    learner = make_user(Role.LEARNER, **fields)
    if course:
        Enrolment.objects.create(course=course, learner=learner, student_id=student_id)
    return learner


def make_course(teacher=None, name="Writing 1", language="en", **fields):
    course = Course.objects.create(name=name, language=language, **fields)
    course.teachers.add(teacher or make_teacher())
    return course


def make_assignment(course, title="My weekend", **fields):
    return Assignment.objects.create(course=course, title=title, **fields)


def make_revision(course, marked="She [have→has] two [cat→cats].", learner=None, each=(), **diary_fields):
    """A new diary as the worker leaves it. `each` overrides fields of the suggestions, in the text's order."""
    diary = Diary.objects.create(course=course, learner=learner or make_learner(course), **diary_fields)
    return resubmit(diary, marked, each)


def resubmit(diary, marked, each=()):
    revision = open_revision(diary, unmark(marked)[0])
    add_suggestions(revision, suggestions(marked, diary.course.language, each))
    return revision


def suggestions(marked, language="en", each=()):
    """Unsaved rows, as the worker makes them. By default they matter less the later they stand."""
    text = unmark(marked)[0]
    rows = []
    for index, mark in enumerate(MARK.finditer(marked)):
        start = len(unmark(marked[: mark.start()])[0])
        edit = Edit(start, start + len(mark[1]), mark[2])
        fields = {
            "error_type": classify(text, edit, get_language(language)),
            "confidence": 0.9,
            "importance": 0.3 / (index + 1),
            "scored_band": 0,
            **(each[index] if index < len(each) else {}),
        }
        rows.append(Correction(start=edit.start, end=edit.end, replacement=edit.replacement, **fields))
    return rows


def accept_and_send(revision, comment="", mark=""):
    """Accepts whatever is undecided and not doubtful, and returns the feedback."""
    teacher = revision.diary.course.teachers.first()
    likely = revision.corrections.filter(decision=Correction.Decision.PENDING, doubtful=False)
    likely.update(decision=Correction.Decision.ACCEPTED, decided_by=teacher)
    Summary.objects.update_or_create(revision=revision, defaults={"comment": comment, "mark": mark})
    return send_feedback(revision, teacher)
