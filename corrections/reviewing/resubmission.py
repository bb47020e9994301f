"""What a new revision keeps of the one before it, so that the teacher reviews only what is new."""

from collections.abc import Iterator, Sequence
from copy import copy
from functools import cache
from typing import Literal

from django.db.models import Q

from corrections.models import Correction, Revision, Summary
from edits.align import align
from edits.edit import Edit, apply_edits
from edits.languages import get_language

Outcome = Literal["fixed", "changed", "unchanged"]


class Rewrite:
    """Follows stretches of an old text into a new one."""

    def __init__(self, old: str, new: str, language: str) -> None:
        self.old = old
        self.language = get_language(language)
        self.changes = align(old, new, self.language)

    def follow(self, start: int, end: int) -> tuple[int, int] | None:
        """Where `old[start:end]` is now, or None if it was changed."""
        shift = 0
        for change in self.changes:
            if self._touches(change, start, end):
                return None
            if change.end <= start:
                shift += len(change.replacement) - (change.end - change.start)
        return start + shift, end + shift

    def _touches(self, change: Edit, start: int, end: int) -> bool:
        if start < end:
            return change.start < end and start < change.end
        # A word can be put into a gap on either side of the space.
        between = self.old[change.end : start] if change.end <= start else self.old[start : change.start]
        return not between.strip()


def last_reviewed(revision: Revision) -> Revision | None:
    """The latest earlier revision that the learner had feedback on."""
    earlier = revision.diary.revisions.filter(number__lt=revision.number, stage=Revision.Stage.SENT)
    return earlier.last() if revision.number > 1 else None


def unchanged_sentences(reviewed: Revision | None, revision: Revision) -> list[list[int]]:
    seen = set(reviewed.sentence_texts if reviewed else [])
    return [[start, end] for start, end in revision.sentences if revision.text[start:end] in seen]


def outcomes(reviewed: Revision, revision: Revision) -> list[tuple[Correction, Outcome]]:
    """What the learner did, by `revision`, about each correction that they were sent on `reviewed`."""
    sent = sorted(reviewed.corrections.delivered(), key=lambda correction: correction.edit)
    language = revision.diary.course.language
    from_written = Rewrite(reviewed.text, revision.text, language)
    from_corrected = Rewrite(apply_edits(reviewed.text, [c.edit for c in sent]), revision.text, language)
    found: list[tuple[Correction, Outcome]] = []
    for correction, span in zip(sent, _spans_once_applied(sent), strict=True):
        if from_corrected.follow(*span):
            found.append((correction, "fixed"))
        else:
            untouched = from_written.follow(correction.start, correction.end)
            found.append((correction, "unchanged" if untouched else "changed"))
    return found


def _spans_once_applied(corrections: Sequence[Correction]) -> Iterator[tuple[int, int]]:
    shift = 0
    for correction in corrections:
        yield correction.start + shift, correction.start + shift + len(correction.replacement)
        shift += len(correction.replacement) - len(correction.original)


def carry_over(previous: Revision, revision: Revision) -> None:
    """Copies the teacher's work on text that the learner left as it was."""
    rewrite = Rewrite(previous.text, revision.text, revision.diary.course.language)
    was_sent = previous.stage == Revision.Stage.SENT
    # Until feedback is sent, an undecided edit can hold work too: a type, a band, or the teacher's own words.
    untouched = Q(decision=Correction.Decision.PENDING, comment="") & (Q() if was_sent else Q(version=0))
    worked_on = list(previous.corrections.exclude(untouched))
    asked_for = {correction.edit for correction in worked_on if correction.decision == Correction.Decision.ACCEPTED}

    @cache
    def reworded(old: tuple[int, int], new: tuple[int, int]) -> bool:
        """Whether a sentence has changed in some way that the teacher did not ask for."""
        sentence = previous.text[slice(*old)]
        expected = {edit.shifted(-old[0]).apply(sentence) for edit in asked_for if old[0] <= edit.start <= old[1]}
        changes = align(sentence, revision.text[slice(*new)], rewrite.language)
        return any(change.apply(sentence) not in expected for change in changes)

    carried = []
    for correction in worked_on:
        if span := rewrite.follow(correction.start, correction.end):
            again = copy(correction)
            again.pk, again.revision, (again.start, again.end) = None, revision, span
            again.repeated = correction.repeated or (was_sent and correction.delivery != Correction.Delivery.WITHHELD)
            again.delivery, again.rank = "", None
            # After "She have" has become "They have", "has" is for the teacher to judge again.
            sentences = previous.sentence_around(correction.start, correction.end), revision.sentence_around(*span)
            if correction.decision != Correction.Decision.PENDING and reworded(*sentences):
                if correction.decision == Correction.Decision.REJECTED:
                    continue  # it comes back only if the corrector suggests it again
                again.decision, again.repeated, again.doubtful = Correction.Decision.PENDING, False, False
            carried.append(again)
    Correction.objects.bulk_create(carried)

    if not was_sent:
        for remark in previous.remarks.all():
            if span := rewrite.follow(remark.start, remark.end):
                revision.remarks.create(start=span[0], end=span[1], kind=remark.kind, comment=remark.comment)
        if summary := Summary.objects.filter(revision=previous).first():
            Summary.objects.create(revision=revision, comment=summary.comment, mark=summary.mark)
