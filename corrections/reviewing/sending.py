"""Sending feedback, which settles for good what the learner sees and in which order."""

from django.db import transaction

from corrections.models import Assignment, Correction, Diary, Feedback, Revision, Summary, User
from corrections.reviewing.intake import lock_if_waiting
from corrections.reviewing.ordering import by_importance


def plan_delivery(corrections: list[Correction], assignment: Assignment | None) -> list[Correction]:
    """The accepted corrections, with the rank and delivery that sending now would give them. Nothing is saved."""
    accepted = by_importance([c for c in corrections if c.decision == Correction.Decision.ACCEPTED], assignment)
    for rank, correction in enumerate(accepted):
        correction.rank, correction.delivery = rank, Correction.Delivery.SHOWN
        if assignment and assignment.edit_cap and rank >= assignment.edit_cap:
            folded = assignment.fold_overflow
            correction.delivery = Correction.Delivery.FOLDED if folded else Correction.Delivery.WITHHELD
    return accepted


@transaction.atomic
def send_feedback(revision: Revision, teacher: User) -> Feedback | None:
    """Only accepted corrections go. Returns None if the feedback had already gone, or the revision was replaced."""
    if not lock_if_waiting(revision):
        return None
    accepted = plan_delivery(list(Correction.objects.filter(revision=revision)), revision.diary.assignment)
    Correction.objects.bulk_update(accepted, ["delivery", "rank"])
    revision.stage = Revision.Stage.SENT
    revision.save(update_fields=["stage"])
    revision.steps.all().delete()
    summary = Summary.objects.filter(revision=revision).first() or Summary()
    return Feedback.objects.create(revision=revision, teacher=teacher, comment=summary.comment, mark=summary.mark)


def can_take_back(revision: Revision) -> bool:
    unread = Feedback.objects.filter(revision=revision, read_at=None)
    return unread.exclude(revision__diary__revisions__number__gt=revision.number).exists()


@transaction.atomic
def take_back(revision: Revision) -> bool:
    """Reopens the review after a slip of the finger, as long as the learner has not looked."""
    Diary.objects.select_for_update().get(pk=revision.diary_id)  # holds off a resubmission
    if not (can_take_back(revision) and Feedback.objects.select_for_update().filter(revision=revision, read_at=None)):
        return False
    Feedback.objects.filter(revision=revision).delete()
    revision.corrections.update(delivery="", rank=None)
    revision.stage = Revision.Stage.WAITING
    revision.save(update_fields=["stage"])
    return True
