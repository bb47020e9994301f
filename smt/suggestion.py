from dataclasses import dataclass, replace

from edits.edit import Edit

CONFIDENT = 0.6  # a wrong suggestion costs a teacher more than a missed one; F0.5 peaks near here


@dataclass(frozen=True)
class Suggestion:
    """A proposed edit, and the probability that a teacher would make exactly this one."""

    edit: Edit
    confidence: float
    error_type: str

    @property
    def doubtful(self) -> bool:
        """Worth a teacher's glance, but not applied, and never shown to a learner unreviewed."""
        return self.confidence < CONFIDENT

    def shifted(self, offset: int) -> "Suggestion":
        return replace(self, edit=self.edit.shifted(offset))
