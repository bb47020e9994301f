"""A revision as it lies on the teacher's desk."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from corrections.models import Correction, Job, Queue, Revision, Summary, Worker
from corrections.models.versions import active_model
from corrections.reviewing import memory, same_edits
from corrections.reviewing.ordering import by_importance
from corrections.reviewing.queue import ReviewQueue
from corrections.reviewing.sending import plan_delivery

Decision = Correction.Decision


@dataclass(frozen=True)
class Row:
    correction: Correction
    focus: bool
    recurring: int  # earlier diaries with this type of error
    elsewhere: int  # waiting diaries with this very edit

    @property
    def percent(self) -> int:
        return min(round(100 * (self.correction.confidence or 0)), 99)


class Desk:
    """`listed` are the corrections that the page shows already. They keep their places, whatever has happened since,
    so that a key which is on its way finds the edit that it was meant for.
    """

    def __init__(self, revision: Revision, queue: ReviewQueue, listed: Sequence[int] | None = None) -> None:
        self.revision = revision
        self.queue = queue
        self.diary = revision.diary
        self.assignment = revision.diary.assignment
        self.language = revision.diary.course.language
        self.open = revision.stage == Revision.Stage.WAITING
        self.remarks = list(revision.remarks.all())

        stored = by_importance(revision.corrections.all(), self.assignment)
        if self.open:
            plan_delivery(stored, self.assignment)
        places = {pk: place for place, pk in enumerate(listed or [])}
        # A suggestion that came after the page was opened waits until the teacher asks for it.
        shown = [c for c in stored if listed is None or c.pk in places or c.version]
        self.corrections = sorted(shown, key=lambda correction: places.get(correction.pk, len(places)))
        self.late = len(stored) - len(shown)

    @cached_property
    def rows(self) -> dict[str, list[Row]]:
        """The likely edits, and the two kinds that are folded away."""
        focus = self.assignment.focus_types if self.assignment else []
        recurring = memory.recurring_errors(self.diary)
        elsewhere = same_edits.elsewhere(self.queue, self.revision, self.corrections)
        rows: dict[str, list[Row]] = {"likely": [], "doubtful": [], "repeated": []}
        for c in self.corrections:
            row = Row(c, c.error_type in focus, recurring.get(c.error_type, 0), elsewhere[same_edits.Change.of(c)])
            rows["repeated" if c.repeated else "doubtful" if c.doubtful else "likely"].append(row)
        return rows

    @property
    def in_text(self) -> list[Correction]:
        """A rejected edit gives way to one that covers the same words. Sent feedback shows as the learner has it."""
        if self.revision.stage == Revision.Stage.SENT:
            return list(self.revision.corrections.delivered())
        standing = [c for c in self.corrections if c.decision != Decision.REJECTED]
        rejected = [c for c in self.corrections if c.decision == Decision.REJECTED]
        return standing + [c for c in rejected if not any(c.edit.overlaps(other.edit) for other in standing)]

    @property
    def tally(self) -> dict[str, int]:
        return {
            "accepted": sum(c.decision == Decision.ACCEPTED for c in self.corrections),
            "over_cap": sum(c.delivery not in {"", Correction.Delivery.SHOWN} for c in self.corrections),
            "undecided": sum(row.correction.decision == Decision.PENDING for row in self.rows["likely"]),
        }

    @cached_property
    def summary(self) -> Summary:
        return Summary.objects.filter(revision=self.revision).first() or Summary()

    @property
    def comment_bank(self) -> dict[str, list[str]]:
        return memory.comment_bank(self.queue.teacher, self.language)

    @cached_property
    def correcting(self) -> bool:
        return self.open and self.revision.job_state in Job.UNFINISHED

    @property
    def has_corrector(self) -> bool:
        return active_model(self.language) is not None

    @cached_property
    def no_worker(self) -> bool:
        return not Worker.objects.serving(Queue.DIARIES).exists()

    @property
    def expects_news(self) -> bool:
        """Whether the page should keep asking for suggestions or scores."""
        unscored = self.open and any(correction.importance is None for correction in self.corrections)
        return self.correcting or (unscored and not self.no_worker)
