"""Checking a text for the API. A worker does it, since web processes hold no models."""

import time
from typing import Any

from django.conf import settings

from corrections import engines
from corrections.models import Job, Queue, Revision, TextCheck
from corrections.reviewing.intake import SCORE_FIELDS
from corrections.tasks.jobs import job_kind
from edits.languages import Language, get_language
from edits.sentences import sentence_spans

ANSWER_FIELDS = ["start", "end", "replacement", "error_type", "confidence", "doubtful", *SCORE_FIELDS]


@job_kind(Queue.QUICK)
def check_text(job: Job, check_id: int) -> None:
    if not (check := TextCheck.objects.filter(pk=check_id).first()):
        return
    language = get_language(check.language)
    revision = Revision(text=check.text, sentences=sentence_spans(check.text, language))
    answer = [
        {
            "sentence": revision.sentence_around(each.start, each.end),
            **{key: getattr(each, key) for key in ANSWER_FIELDS},
        }
        for each in engines.suggest(revision, language)
    ]
    TextCheck.objects.filter(pk=check_id).update(answer=answer)


def check_and_wait(text: str, language: Language) -> list[dict[str, Any]] | None:
    """A worker's suggestions, or None if it failed or was too slow. Either way, the text is deleted."""
    deadline = time.monotonic() + settings.CHECK_SECONDS
    check = TextCheck.objects.create(text=text, language=language.code)
    job = check_text.enqueue(check_id=check.pk)
    try:
        while time.monotonic() < deadline and job.unfinished and not job.failures:
            time.sleep(0.03)
            job.refresh_from_db(fields=["state", "failures"])
        check.refresh_from_db(fields=["answer"])
        answer: list[dict[str, Any]] | None = check.answer
        return answer
    finally:
        check.delete()
        job.delete()
