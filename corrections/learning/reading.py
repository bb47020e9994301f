"""What a learner may see of one revision, and what is still unread."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from django.db.models import QuerySet
from django.utils import timezone

from corrections.learning.hints import answer_hidden
from corrections.learning.writing import open_courses
from corrections.models import Correction, Course, Feedback, Job, Question, Queue, Remark, Revision, User, Worker
from corrections.reviewing.ordering import by_importance
from edits.edit import apply_edits

State = Literal["sent", "replaced", "checking", "no_worker", "retrying", "failed", "waiting"]


@dataclass(frozen=True)
class Point:
    """A correction as the learner is given it."""

    number: int
    correction: Correction
    open: bool  # or else it is still a hint, and only its place and kind are shown

    @property
    def answered(self) -> bool:
        return any(question.answer and not question.read_at for question in self.correction.questions.all())


class Reading:
    def __init__(self, revision: Revision) -> None:
        self.revision = revision
        self.diary = revision.diary
        self.course: Course = self.diary.course
        self.feedback: Feedback | None = getattr(revision, "feedback", None)

    @cached_property
    def state(self) -> State:
        job = self.revision.job
        if self.feedback:
            return "sent"
        if self.revision.stage == Revision.Stage.REPLACED:
            return "replaced"
        if not job or job.state == Job.State.DONE:
            return "waiting"
        if not job.unfinished:
            return "failed"
        if not Worker.objects.serving(Queue.DIARIES).exists():
            return "no_worker"
        return "retrying" if job.failures else "checking"

    @cached_property
    def class_is_open(self) -> bool:
        return open_courses(self.diary.learner).filter(pk=self.course.pk).exists()

    @cached_property
    def points(self) -> list[Point]:
        """What the teacher sent, the most important first."""
        if not self.feedback:
            return []
        sent = self.revision.corrections.delivered().select_related("uptake").prefetch_related("questions__answered_by")
        return [Point(number, each, not answer_hidden(each, self.course)) for number, each in enumerate(sent, 1)]

    @property
    def main_points(self) -> list[Point]:
        return [point for point in self.points if point.correction.delivery == Correction.Delivery.SHOWN]

    @property
    def folded_points(self) -> list[Point]:
        return [point for point in self.points if point.correction.delivery == Correction.Delivery.FOLDED]

    @property
    def folded_answer(self) -> bool:
        return any(point.answered for point in self.folded_points)

    @property
    def marked(self) -> list[Correction]:
        """Folded points stay out of the text too, or a cap would spare the learner no red ink."""
        return [point.correction for point in self.main_points]

    @property
    def marks_show_answers(self) -> bool:
        return all(point.open for point in self.main_points)

    @property
    def hints_left(self) -> int:
        return sum(not point.open for point in self.points)

    @property
    def clean_text(self) -> str:
        return apply_edits(self.revision.text, [point.correction.edit for point in self.points if point.open])

    @cached_property
    def remarks(self) -> list[Remark]:
        return list(self.revision.remarks.all()) if self.feedback else []

    @property
    def unclear(self) -> list[Remark]:
        """These come before any correction, since nothing hides the meaning more."""
        return [remark for remark in self.remarks if remark.kind == Remark.Kind.UNCLEAR]

    @property
    def other_remarks(self) -> list[Remark]:
        return [remark for remark in self.remarks if remark.kind != Remark.Kind.UNCLEAR]

    @cached_property
    def instant(self) -> list[Correction]:
        """The confident suggestions, until the teacher's feedback takes their place."""
        if not (self.course.instant_feedback and self.state == "waiting"):
            return []
        assignment = self.diary.assignment
        ranked = by_importance(self.revision.corrections.instant(), assignment)
        return ranked[: assignment.edit_cap] if assignment and assignment.edit_cap else ranked

    def open_feedback(self) -> None:
        """Marks it as read, after which the teacher cannot take it back. They may have done so a moment ago."""
        if self.feedback and not self.feedback.read_at:
            still_there = Feedback.objects.filter(pk=self.feedback.pk).update(read_at=timezone.now())
            self.feedback = self.feedback if still_there else None

    def mark_answers_read(self) -> None:
        """The points keep the answers as unread, so that the page can show which are new."""
        if answered := [point.correction for point in self.points if point.answered]:
            Question.objects.filter(correction__in=answered).unread().update(read_at=timezone.now())


def unread_feedback(learner: User) -> QuerySet[Feedback]:
    return Feedback.objects.filter(revision__diary__learner=learner, read_at=None)


def unread_answers(learner: User) -> QuerySet[Question]:
    return Question.objects.filter(correction__revision__diary__learner=learner).unread()
