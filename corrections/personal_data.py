"""Everything that a learner wrote or was sent. A teacher's unsent work is not theirs, and is left out."""

from collections.abc import Iterable
from typing import Any

from django.db.models import F

from corrections.learning.hints import answer_hidden
from corrections.models import Correction, Feedback, Question, Remark, Revision, User

UNREVEALED = {"replacement": None, "comment": None}  # in hint mode, until the learner tries or skips


def personal_data(user: User) -> dict[str, Any]:
    revisions = Revision.objects.filter(diary__learner=user).order_by("diary", "number")
    sent = revisions.filter(stage=Revision.Stage.SENT)
    corrections = Correction.objects.filter(revision__in=sent).delivered().order_by("revision", "rank")
    in_full = corrections.select_related("uptake", "revision__diary__course")
    riddles = {each.pk for each in in_full if answer_hidden(each, each.revision.diary.course)}
    points = corrections.values(
        *["id", "revision", "start", "end", "original", "replacement", "error_type", "comment"],
        hint=F("uptake__hint"),
        attempt=F("uptake__attempt"),
        helpful=F("uptake__helpful"),
    )
    account = ["username", "name", "role", "language", "shares_writing", "date_joined", "last_login"]
    tables: dict[str, Iterable[object]] = {
        "classes": user.enrolments.values("course", "student_id", "joined_at", name=F("course__name")),
        "diaries": user.diaries.values("id", "course", "title", "created_at", assignment_title=F("assignment__title")),
        "revisions": revisions.values("id", "diary", "number", "text", "submitted_at"),
        "feedback": Feedback.objects.filter(revision__in=sent).values("revision", "comment", "mark", "sent_at"),
        "corrections": [row | UNREVEALED if row["id"] in riddles else row for row in points],
        "remarks": Remark.objects.filter(revision__in=sent).values("revision", "start", "end", "kind", "comment"),
        "questions": Question.objects.filter(correction__in=corrections).values(
            "correction", "text", "asked_at", "answer", "answered_at"
        ),
        "drafts": user.drafts.values("course", "diary", "title", "text", "saved_at"),
        "api_tokens": user.tokens.values("name", "created", "last_used"),
    }
    return {"account": {field: getattr(user, field) for field in account}} | {
        name: list(rows) for name, rows in tables.items()
    }
