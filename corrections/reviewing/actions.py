"""What a teacher can do in a review. Each runs inside a step of the sitting."""

from collections.abc import Sequence

import regex

from corrections.models import Correction, Remark, Summary
from corrections.reviewing.sending import send_feedback
from corrections.reviewing.sitting import Sitting
from edits.align import align
from edits.edit import Edit
from edits.error_types import classify
from edits.languages import Language, get_language

Decision = Correction.Decision
CLINGS_LEFT = regex.compile(r"[,.;:!?)'’-]")  # takes no space before it
STANDS_APART = regex.compile(r"[\w,.;:!?)]")  # takes a space between it and a following word


def decide(sitting: Sitting, corrections: Sequence[Correction], decision: str) -> None:
    for correction in corrections:
        sitting.change(correction, decision=decision)
    if decision == Decision.ACCEPTED:
        _reject_rivals(sitting, corrections)


def comment_on(sitting: Sitting, correction: Correction, comment: str) -> None:
    """An undecided edit is accepted with its comment, which would otherwise never reach the learner."""
    sitting.change(correction, comment=comment)
    if comment and correction.decision == Decision.PENDING:
        decide(sitting, [correction], Decision.ACCEPTED)


def rewrite(sitting: Sitting, correction: Correction, typed: str) -> None:
    """Accepts the edit with the teacher's words in place of the suggested ones."""
    text = sitting.revision.text
    replacement = _spaced(text, correction.edit, typed.strip()) if _language(sitting).spaced else typed.strip()
    if replacement == correction.original:
        decide(sitting, [correction], Decision.REJECTED)
    elif replacement:
        _accept_as(sitting, correction, replacement)
        _reject_rivals(sitting, [correction])
    else:
        retype(sitting, correction.start, correction.end, "", [correction])


def retype(sitting: Sitting, start: int, end: int, typed: str, offered: Sequence[Correction]) -> None:
    """Makes `text[start:end]` read `typed`. The teacher began from that text with the `offered` edits applied."""
    revision = sitting.revision
    text = revision.text
    if not typed and text[start - 1 : start] == " " and not text[end : end + 1].isalnum():
        start -= 1  # a deleted word takes its space with it
    first, last = revision.sentence_around(start, end)
    first = min(first, start)
    edits = align(text[first:last], text[first:start] + typed + text[end:last], _language(sitting))
    stored = list(revision.corrections.filter(start__lte=last, end__gte=first))
    by_span = {(correction.start, correction.end): correction for correction in stored}
    by_result = {correction.edit.apply(text): correction for correction in stored}  # " the" and "the " are alike

    kept = []
    for edit in (edit.shifted(first) for edit in edits):
        same = by_result.pop(edit.apply(text), None)
        correction = same or by_span.get((edit.start, edit.end)) or _new_correction(sitting, edit)
        _accept_as(sitting, correction, same.replacement if same else edit.replacement)
        kept.append(correction)
    decide(sitting, [correction for correction in offered if correction not in kept], Decision.REJECTED)
    _reject_rivals(sitting, kept)


def remark_on(sitting: Sitting, start: int, end: int, kind: str, comment: str) -> None:
    """A sentence is either good or unclear, and marking it the same way again takes the mark off."""
    revision = sitting.revision
    verdict = revision.remarks.filter(start=start, end=end).exclude(kind=Remark.Kind.COMMENT).first()
    if kind == Remark.Kind.COMMENT or not verdict:
        sitting.change(Remark(revision=revision, start=start, end=end), kind=kind, comment=comment)
    elif verdict.kind == kind:
        sitting.remove(verdict)
    else:
        sitting.change(verdict, kind=kind)


def summarise(sitting: Sitting, comment: str, mark: str) -> None:
    summary = Summary.objects.filter(revision=sitting.revision).first() or Summary(revision=sitting.revision)
    sitting.change(summary, comment=comment, mark=mark)


def send(sitting: Sitting) -> None:
    """Nothing goes out in a teacher's name that they have not seen."""
    revision = sitting.revision
    summaries = Summary.objects.filter(revision=revision)
    for row in (*revision.corrections.all(), *revision.remarks.all(), *summaries):
        sitting.check(row)
    send_feedback(revision, sitting.teacher)


def _language(sitting: Sitting) -> Language:
    return get_language(sitting.revision.diary.course.language)


def _new_correction(sitting: Sitting, edit: Edit) -> Correction:
    original = edit.original(sitting.revision.text)
    return Correction(
        revision=sitting.revision, start=edit.start, end=edit.end, original=original, origin=Correction.Origin.TEACHER
    )


def _accept_as(sitting: Sitting, correction: Correction, replacement: str) -> None:
    error_type = correction.error_type
    if not correction.pk or replacement != correction.replacement:
        first, last = sitting.revision.sentence_around(correction.start, correction.end)
        edit = Edit(correction.start, correction.end, replacement).shifted(-first)
        error_type = classify(sitting.revision.text[first:last], edit, _language(sitting))
    sitting.change(correction, replacement=replacement, error_type=error_type, decision=Decision.ACCEPTED)


def _reject_rivals(sitting: Sitting, accepted: Sequence[Correction]) -> None:
    winners = {correction.pk: correction.edit for correction in accepted}
    for other in sitting.revision.corrections.exclude(decision=Decision.REJECTED):
        if other.pk not in winners and any(map(other.edit.overlaps, winners.values())):
            sitting.change(other, decision=Decision.REJECTED)


def _spaced(text: str, edit: Edit, typed: str) -> str:
    """The teacher's words with the spaces that keep them apart from their neighbours."""
    if not typed:
        return ""
    before, after = text[max(edit.start - 1, 0) : edit.start], text[edit.end : edit.end + 1]
    old_sides = (edit.original(text), edit.replacement)
    lead = before.isalnum() or any(side.startswith(" ") for side in old_sides if before.strip())
    trail = after.isalnum() or any(side.endswith(" ") for side in old_sides if after.strip())
    return " " * (lead and not CLINGS_LEFT.match(typed)) + typed + " " * bool(trail and STANDS_APART.match(typed[-1]))
