"""The order of a diary's corrections, for the teacher and the learner alike."""

from collections.abc import Iterable

from corrections.models import Assignment, Correction

UNSCORED_BAND = 1  # a teacher's edit that still waits for its score is neither buried nor put on top


def by_importance(corrections: Iterable[Correction], assignment: Assignment | None) -> list[Correction]:
    """The assignment's focus first, then by band, and within a band by the importance to be expected."""
    focus = assignment.focus_types if assignment else []

    def key(correction: Correction) -> tuple[bool, int, float, int]:
        band = UNSCORED_BAND if correction.band is None else correction.band
        likelihood = 1 if correction.decision == Correction.Decision.ACCEPTED else correction.confidence or 1
        return correction.error_type not in focus, -band, -(correction.importance or 0) * likelihood, correction.start

    return sorted(corrections, key=key)
