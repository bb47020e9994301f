"""From a draft to a submitted diary."""

from dataclasses import dataclass

from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from corrections.models import Assignment, Course, Diary, Draft, Revision, User
from corrections.tasks.diaries import submit


class DraftConflictError(Exception):
    """Another tab or device has saved a draft that this one has not seen."""

    def __init__(self, draft: Draft) -> None:
        self.draft = draft


@dataclass(frozen=True)
class Notebook:
    """Where a learner is writing: a free diary in a class, an assignment, or the next revision of a diary."""

    learner: User
    course: Course
    assignment: Assignment | None = None
    diary: Diary | None = None

    @property
    def address(self) -> tuple[str, int]:
        """The arguments of its URLs."""
        if self.diary:
            return "diary", self.diary.pk
        if self.assignment:
            return "assignment", self.assignment.pk
        return "class", self.course.pk

    @property
    def overdue(self) -> bool:
        return bool(self.assignment and self.assignment.deadline and self.assignment.deadline < timezone.now())

    @property
    def drafts(self) -> QuerySet[Draft]:
        return self.learner.drafts.filter(course=self.course, assignment=self.assignment, diary=self.diary)

    @transaction.atomic
    def save_draft(self, title: str, text: str, page: str, seen: str) -> str:
        """Returns the version that the page has now seen. An empty draft is no draft."""
        self._take_turns()
        draft = self.drafts.first()
        if draft and draft.saved_in != page and draft.version != seen and draft.text != text:
            raise DraftConflictError(draft)
        if not (title + text).strip():
            self.discard_draft()
            return ""
        draft = draft or Draft(learner=self.learner, course=self.course, assignment=self.assignment, diary=self.diary)
        draft.title, draft.text, draft.saved_in = title, text, page
        draft.save()
        return draft.version

    def discard_draft(self) -> None:
        # Only the one on the page: a deleted assignment leaves its draft behind as a second free diary.
        if draft := self.drafts.first():
            draft.delete()

    @transaction.atomic
    def hand_in(self, title: str, text: str) -> Diary:
        """A form that arrives twice makes one diary and one revision."""
        self._take_turns()
        diary = self.diary or self._begun(text) or Diary(learner=self.learner, course=self.course)
        diary.title, diary.assignment = title, self.assignment
        diary.save()
        latest = diary.revisions.last()
        if not latest or latest.text != text:
            submit(diary, text)
        self.discard_draft()
        return diary

    def _begun(self, text: str) -> Diary | None:
        """The diary that an earlier arrival of this form made."""
        diaries = self.learner.diaries.filter(course=self.course, assignment=self.assignment)
        if self.assignment:
            return diaries.first()
        return diaries.filter(revisions__text=text, revisions__stage=Revision.Stage.WAITING).first()

    def _take_turns(self) -> None:
        User.objects.select_for_update().get(pk=self.learner.pk)


def open_courses(learner: User) -> QuerySet[Course]:
    return learner.courses_joined.filter(archived=False)


def to_do(learner: User) -> list[tuple[Notebook, Draft | None]]:
    """The assignments not yet submitted, the next deadline first, and then any other drafts."""
    courses = open_courses(learner)
    drafts = learner.drafts.filter(course__in=courses).select_related("course", "assignment", "diary__assignment")
    begun = {Notebook(learner, draft.course, draft.assignment, draft.diary): draft for draft in reversed(drafts)}
    assignments = Assignment.objects.filter(course__in=courses).exclude(diaries__learner=learner)
    by_deadline = assignments.select_related("course").order_by(F("deadline").asc(nulls_last=True), "pk")
    notebooks = [Notebook(learner, assignment.course, assignment) for assignment in by_deadline]
    notebooks.sort(key=lambda notebook: notebook.overdue)  # a late joiner has missed many
    return list((dict.fromkeys(notebooks) | begun).items())
