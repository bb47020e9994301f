"""Everything that a learner wrote or was sent. A teacher's unsent work is not theirs, and is left out."""

from typing import Any

from django.db.models import F

from corrections.models import Correction, Feedback, Question, Remark, Revision, User


def personal_data(user: User) -> dict[str, Any]:
    revisions = Revision.objects.filter(diary__learner=user).order_by("diary", "number")
    sent = revisions.filter(stage=Revision.Stage.SENT)
    corrections = Correction.objects.filter(revision__in=sent).delivered().order_by("revision", "rank")
    account = ["username", "name", "role", "language", "shares_writing", "date_joined", "last_login"]
    tables = {
        "classes": user.enrolments.values("course", "student_id", "joined_at", name=F("course__name")),
        "diaries": user.diaries.values("id", "course", "title", "created_at", assignment_title=F("assignment__title")),
        "revisions": revisions.values("id", "diary", "number", "text", "submitted_at"),
        "feedback": Feedback.objects.filter(revision__in=sent).values("revision", "comment", "mark", "sent_at"),
        "corrections": corrections.values(
            *["id", "revision", "start", "end", "original", "replacement", "error_type", "comment"],
            hint=F("uptake__hint"),
            attempt=F("uptake__attempt"),
            helpful=F("uptake__helpful"),
        ),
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
