"""A row for each learner, with their totals and a column for each assignment."""

import re
from collections.abc import Iterator

from django.db.models import Count, Q, Sum
from django.utils.translation import gettext as _

from corrections.classes.sheets import Value
from corrections.classes.submissions import Submission, submissions
from corrections.models import Course, Revision
from edits.languages import get_language

NAMING_COLUMNS = 2


def gradebook(course: Course) -> Iterator[list[Value]]:
    assignments = list(course.assignments.reverse())
    revisions = Revision.objects.filter(diary__course=course)
    submitted = submissions(revisions)
    firsts = revisions.filter(number=1).order_by().values_list("diary__learner")
    totals = firsts.annotate(free=Count("pk", filter=Q(diary__assignment=None)), written=Sum("length"))
    written = {learner: figures for learner, *figures in totals}
    yield [
        *[_("Student ID"), _("Name"), _("Username"), _("Assignments submitted"), _("Late"), _("Free diaries")],
        _("Words") if get_language(course.language).spaced else _("Characters"),
        *[assignment.title for assignment in assignments],
    ]
    for enrolment in course.roll():
        learner = enrolment.learner
        work = [submitted.get((learner.pk, assignment.pk)) for assignment in assignments]
        done = [submission for submission in work if submission]
        yield [
            *[enrolment.student_id, learner.name, learner.username],
            *[len(done), sum(each.late for each in done)],
            *written.get(learner.pk, [0, 0]),
            *map(_standing, work),
        ]


def _standing(submission: Submission | None) -> Value:
    if not submission:
        return None
    # A plain number is there to be averaged. Anything else, such as 8/10, must not become a date.
    if re.fullmatch(r"(0|[1-9][0-9]*)(\.[0-9]+)?", submission.mark):
        return float(submission.mark) if "." in submission.mark else int(submission.mark)
    return submission.mark or (_("Reviewed") if submission.stage == Revision.Stage.SENT else _("Submitted"))
