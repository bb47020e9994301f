from typing import Any

from django import template
from django.utils.safestring import SafeString

from corrections.corpus.rules import RULES
from corrections.markup import mark_up
from corrections.models import Job, Worker
from corrections.status import CANCELLABLE, JOB_NAMES
from edits.align import align
from edits.corpora.cleaning import UNKNOWN
from edits.languages import get_language

register = template.Library()


@register.filter
def job_name(job: Job) -> str:
    return str(JOB_NAMES.get(job.kind, job.kind))


@register.filter
def rule_name(code: str) -> str:
    return str(RULES[code][0])


@register.simple_tag
def marked_pair(source: str, target: str, language: str) -> SafeString:
    return mark_up(source, [] if language == UNKNOWN else align(source, target, get_language(language)))


@register.inclusion_tag("status/job.html")
def job_card(job: Job | None) -> dict[str, Any]:
    """Its progress, its log, and whichever of cancelling and retrying applies."""
    if not job:
        return {}
    no_worker = job.state == Job.State.QUEUED and not Worker.objects.serving(job.queue).exists()
    return {"job": job, "no_worker": no_worker, "cancellable": job.unfinished and job.kind in CANCELLABLE}
