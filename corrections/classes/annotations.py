"""A class's writing with its edits, for research and for other tools."""

import json
from collections.abc import Iterator
from itertools import groupby
from typing import Any

from corrections.corpus.school import Passage, passages
from corrections.models import Correction, Course, Remark, Revision
from edits.error_types import with_operation
from edits.languages import get_language
from edits.m2 import format_m2


def _revisions(course: Course) -> Iterator[Revision]:
    revisions = Revision.objects.filter(diary__course=course).order_by("diary_id", "number")
    related = revisions.select_related("feedback", "diary__learner", "diary__assignment")
    return related.prefetch_related("corrections", "remarks").iterator(chunk_size=200)


def json_lines(course: Course) -> Iterator[str]:
    """A line for each revision, with every edit, whatever was decided."""
    for revision in _revisions(course):
        diary, feedback = revision.diary, getattr(revision, "feedback", None)
        record = {
            "diary": diary.pk,
            "revision": revision.number,
            "learner": diary.learner.username,
            "language": course.language,
            "assignment": diary.assignment.title if diary.assignment else None,
            "title": diary.title,
            "submitted_at": revision.submitted_at.astimezone(course.zone).isoformat(timespec="seconds"),
            "stage": revision.stage,
            "text": revision.text,
            "sentences": revision.sentences,
            "edits": [_edit(correction) for correction in revision.corrections.all()],
            "remarks": [_fields(remark, "start", "end", "kind", "comment") for remark in revision.remarks.all()],
            "feedback": feedback and _fields(feedback, "comment", "mark"),
        }
        line = json.dumps(record, ensure_ascii=False)
        yield line.translate({code: f"\\u{code:04x}" for code in [0x85, 0x2028, 0x2029]}) + "\n"  # also end lines


def _edit(correction: Correction) -> dict[str, Any]:
    return {
        **_fields(correction, "start", "end", "original", "replacement"),
        "type": with_operation(correction.error_type, correction.edit),
        **_fields(correction, "comment", "band", "importance", "confidence", "decision", "origin", "suggested"),
        **_fields(correction, "doubtful", "repeated", "delivery"),
    }


def _fields(row: object, *names: str) -> dict[str, Any]:
    return {name: getattr(row, name) for name in names}


def m2_blocks(course: Course) -> Iterator[str]:
    """The reviewed sentences with their accepted edits. One that came back unchanged is given once."""
    language = get_language(course.language)
    sent = (revision for revision in _revisions(course) if revision.stage == Revision.Stage.SENT)
    for _diary, revisions in groupby(sent, key=lambda revision: revision.diary_id):
        blocks = {}
        for revision in revisions:
            for passage in passages(revision):
                if _is_settled(passage, revision):
                    sentence = revision.text[passage.start : passage.end]
                    accepted = passage.decided(Correction.Decision.ACCEPTED)
                    typed = [(c.edit.shifted(-passage.start), with_operation(c.error_type, c.edit)) for c in accepted]
                    blocks[sentence] = format_m2(sentence, [typed], language)
        yield from blocks.values()


def _is_settled(passage: Passage, revision: Revision) -> bool:
    """M2 calls whatever is unmarked right, which an undecided edit or an unclear sentence is not known to be."""
    unclear = (remark for remark in revision.remarks.all() if remark.kind == Remark.Kind.UNCLEAR)
    if any(remark.start < passage.end and passage.start < remark.end for remark in unclear):
        return False
    return all(correction.doubtful for correction in passage.decided(Correction.Decision.PENDING))
