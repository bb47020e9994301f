"""What a class gets wrong most often, from the errors that its teachers confirmed."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from django.db.models import Count, Exists, Max, OuterRef, QuerySet

from corrections.models import Correction, Course, Diary, Feedback
from edits.edit import Edit, apply_edits

RECENT_DIARIES = 100


class Example(NamedTuple):
    sentence: str
    edits: list[Edit]  # just one
    learners: int  # who needed this very edit


class Kind(NamedTuple):
    code: str
    errors: int
    learners: int


def reviewed_diaries(course: Course) -> QuerySet[Diary]:
    """The newest first."""
    # Asked diary by diary, so that taking the latest few does not read them all.
    return course.diaries.filter(Exists(Feedback.objects.filter(revision__diary=OuterRef("pk")))).order_by("-pk")


@dataclass
class CommonErrors:
    diaries: QuerySet[Diary]

    @property
    def errors(self) -> QuerySet[Correction]:
        return Correction.objects.filter(revision__diary__in=self.diaries.values("pk")).confirmed().order_by()

    @cached_property
    def kinds(self) -> list[Kind]:
        """The commonest first."""
        counts = self.errors.values_list("error_type").annotate(errors=Count("pk"), learners=_learners())
        return [Kind(*row) for row in counts.order_by("-errors", "error_type")]

    def examples(self, kinds: list[Kind], each: int) -> list[tuple[Kind, list[Example]]]:
        """Different edits of each kind: those that most learners needed, then those that mattered most."""
        edits = self.errors.filter(error_type__in=[kind.code for kind in kinds])
        groups = edits.values_list("error_type", "original", "replacement").annotate(
            latest=Max("pk"), learners=_learners(), importance=Max("importance", default=0)
        )
        chosen: dict[str, list[tuple[int, int]]] = defaultdict(list)
        for code, _original, _replacement, pk, learners, _ in groups.order_by("-learners", "-importance", "-latest"):
            if len(chosen[code]) < each:
                chosen[code].append((pk, learners))
        shown = Correction.objects.select_related("revision").prefetch_related("revision__corrections")
        by_pk = shown.in_bulk([pk for of_a_kind in chosen.values() for pk, _ in of_a_kind])
        return [(kind, [_example(by_pk[pk], learners) for pk, learners in chosen[kind.code]]) for kind in kinds]


def _example(correction: Correction, learners: int) -> Example:
    """The sentence's other errors are put right, so that the class is shown nothing wrong as if it were right."""
    revision = correction.revision
    start, end = revision.sentence_around(correction.start, correction.end)
    others = [c.edit for c in revision.corrections.all() if c.delivery and c != correction]

    def corrected(first: int, last: int) -> str:
        inside = [edit.shifted(-first) for edit in others if first <= edit.start and edit.end <= last]
        return apply_edits(revision.text[first:last], inside)

    before, after = corrected(start, correction.start), corrected(correction.end, end)
    edit = correction.edit.shifted(len(before) - correction.start)
    return Example(before + correction.original + after, [edit], learners)


def _learners() -> Count:
    return Count("revision__diary__learner", distinct=True)
