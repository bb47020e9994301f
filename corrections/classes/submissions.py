"""Where each learner stands with an assignment."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime

from django.db.models import QuerySet

from corrections.models import Revision


@dataclass(frozen=True)
class Submission:
    """The latest revision speaks for the work, the first for whether it was on time."""

    revision_pk: int
    first_at: datetime
    late: bool
    length: int
    stage: str
    mark: str  # the latest that was given


def submissions(revisions: QuerySet[Revision]) -> dict[tuple[int, int], Submission]:
    """By learner and assignment."""
    rows: Iterable[tuple[int, int, datetime | None, int, datetime, int, str, str | None]] = (
        revisions.exclude(diary__assignment=None)
        .order_by("submitted_at", "pk")
        .values_list(
            *["diary__learner", "diary__assignment", "diary__assignment__deadline"],
            *["pk", "submitted_at", "length", "stage", "feedback__mark"],
        )
    )
    found: dict[tuple[int, int], Submission] = {}
    for learner, assignment, deadline, pk, submitted_at, length, stage, mark in rows:
        earlier = found.get((learner, assignment))
        first_at = earlier.first_at if earlier else submitted_at
        found[learner, assignment] = Submission(
            revision_pk=pk,
            first_at=first_at,
            late=bool(deadline and first_at > deadline),
            length=length,
            stage=stage,
            mark=mark or (earlier.mark if earlier else ""),
        )
    return found
