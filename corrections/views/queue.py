"""The teacher's queue: what waits, what can be decided for many diaries at once, and what was sent."""

import json
from secrets import token_hex
from typing import Any

from django.core.exceptions import BadRequest, ValidationError
from django.core.paginator import Paginator
from django.db.models import Exists, OuterRef
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET, require_POST

from corrections.access import signed_in, signed_in_teacher, taught_revision, taught_revisions
from corrections.forms.reviews import IdsField, QueueForm, SameEditsForm
from corrections.models import Correction, Feedback, Queue, Worker
from corrections.reviewing import same_edits
from corrections.reviewing.queue import ReviewQueue, band_counts

PAGE_SIZE = 40
GROUPS_SHOWN = 5


def chosen_queue(request: HttpRequest) -> ReviewQueue:
    """A choice that makes no sense is as good as none."""
    form = QueueForm({"course": request.GET.get("class"), "order": request.GET.get("order")})
    form.is_valid()
    return ReviewQueue(signed_in_teacher(request), **form.cleaned_data)


@require_GET
@never_cache
def queue(request: HttpRequest) -> HttpResponse:
    chosen = chosen_queue(request)
    waiting = chosen.waiting().select_related("job", "diary__learner", "diary__course", "diary__assignment")
    page = Paginator(waiting, PAGE_SIZE).get_page(request.GET.get("page"))
    revisions = list(page)
    bands = band_counts(revisions)
    context = {
        "page": page,
        "entries": [(revision, bands.get(revision.pk, [])) for revision in revisions],
        "no_worker": any(revision.job and revision.job.unfinished for revision in revisions)
        and not Worker.objects.serving(Queue.DIARIES).exists(),
    }
    return render(request, "reviews/queue.html", _tabs(chosen) | context)


@require_GET
def queue_sent(request: HttpRequest) -> HttpResponse:
    chosen = chosen_queue(request)
    sent = Feedback.objects.filter(Exists(chosen.courses().filter(diaries__revisions=OuterRef("revision"))))
    diary = "revision__diary__"
    latest = sent.select_related("teacher", f"{diary}learner", f"{diary}course", f"{diary}assignment").order_by("-pk")
    return render(request, "reviews/sent.html", _tabs(chosen) | {"sent": latest[:PAGE_SIZE]})


@require_GET
@never_cache
def queue_same_edits(request: HttpRequest) -> HttpResponse:
    chosen = chosen_queue(request)
    groups = [_group(group, token_hex(8)) for group in same_edits.commonest(chosen, GROUPS_SHOWN)]
    return render(request, "reviews/same_edits.html", _tabs(chosen) | {"groups": groups})


@require_GET
def same_edit(request: HttpRequest, pk: int, correction_pk: int) -> HttpResponse:
    """The group of one correction, for a dialog on its review page."""
    correction = get_object_or_404(taught_revision(request, pk).corrections, pk=correction_pk)
    group = _group(same_edits.like(chosen_queue(request), correction), request.GET.get("opened_in", token_hex(8)))
    return render(request, "reviews/group.html", {"group": group, "focus": True})


@require_POST
def decide_same_edits(request: HttpRequest) -> HttpResponse:
    form = SameEditsForm(request.POST)
    try:
        ids = set(IdsField(required=False).clean(",".join(request.POST.getlist("correction"))))
    except ValidationError:
        raise BadRequest from None
    if not form.is_valid():
        raise BadRequest
    corrections = Correction.objects.filter(pk__in=ids, revision__in=taught_revisions(signed_in(request)))
    if len(found := list(corrections.select_related("revision__diary__course", "revision__diary__learner"))) < len(ids):
        raise Http404
    decided = same_edits.decide_all(found, teacher=signed_in(request), **form.cleaned_data)
    group = _group(decided, form.cleaned_data["page"])
    context = {"group": group, "left_alone": len(found) - len(decided), "focus": True}
    undone = form.cleaned_data["decision"] == Correction.Decision.PENDING
    return render(request, "reviews/group.html" if undone else "reviews/group_decided.html", context)


def _group(corrections: list[Correction], page: str) -> dict[str, Any]:
    return {"corrections": corrections, "page": page, "seen": json.dumps({c.key: c.version for c in corrections})}


def _tabs(chosen: ReviewQueue) -> dict[str, Any]:
    return {"queue": chosen, "courses": list(ReviewQueue(chosen.teacher).courses())}
