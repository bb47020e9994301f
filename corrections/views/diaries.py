"""A learner's diaries, and the feedback on each."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.db import transaction
from django.db.models import Prefetch
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET, require_POST

from corrections.access import own_revision, signed_in_learner
from corrections.learning import hints
from corrections.learning.reading import Reading, unread_answers, unread_feedback
from corrections.learning.writing import open_courses, to_do
from corrections.models import Revision
from corrections.reviewing import resubmission
from corrections.reviewing.intake import lock_if_waiting
from corrections.tasks import jobs

PER_PAGE = 20


@require_GET
@never_cache
def diaries(request: HttpRequest) -> HttpResponse:
    learner = signed_in_learner(request)
    latest = Prefetch("revisions", Revision.objects.select_related("feedback").order_by("-number")[:1], "latest")
    own = learner.diaries.select_related("course", "assignment").prefetch_related(latest)
    named = ["revision__diary__assignment", "revision__diary__course"]
    context = {
        "page": Paginator(own, PER_PAGE).get_page(request.GET.get("page")),
        "courses": open_courses(learner),
        "to_do": to_do(learner),
        "feedback": unread_feedback(learner).select_related("teacher", *named).order_by("-pk"),
        "answers": unread_answers(learner).select_related("correction__revision", "answered_by"),
    }
    return render(request, "learner/diaries.html", context)


@require_GET
@never_cache
def diary(request: HttpRequest, pk: int, number: int | None = None) -> HttpResponse:
    revision = own_revision(request, pk, number)
    reading = Reading(revision)
    reading.open_feedback()
    reading.mark_answers_read()
    versions = list(revision.diary.revisions.values_list("number", "stage"))
    reviewed = resubmission.last_reviewed(revision)
    outcomes = [outcome for _correction, outcome in resubmission.outcomes(reviewed, revision)] if reviewed else []
    context = {
        "reading": reading,
        "view": request.GET.get("view"),
        "versions": [each for each, stage in versions if stage != Revision.Stage.REPLACED or each == revision.number],
        "is_latest": revision.number == versions[-1][0],
        "never_reviewed": all(stage != Revision.Stage.SENT for _number, stage in versions),
        "asked": len(outcomes),
        "fixed": outcomes.count("fixed"),
    }
    return render(request, "learner/feedback.html" if reading.feedback else "learner/submitted.html", context)


@require_GET
@never_cache
def diary_state(request: HttpRequest, pk: int, number: int) -> HttpResponse:
    """Polled. It only announces feedback, since a page left open is not a learner reading it."""
    reading = Reading(own_revision(request, pk, number))
    if reading.state == request.GET.get("seen"):
        return HttpResponse(status=204)
    return render(request, "learner/state.html", {"reading": reading})


@require_POST
def diary_retry(request: HttpRequest, pk: int) -> HttpResponse:
    if job := own_revision(request, pk).job:
        jobs.retry(job)
    return redirect("diary", pk)


@require_POST
def diary_reveal(request: HttpRequest, pk: int, number: int) -> HttpResponse:
    hints.skip(own_revision(request, pk, number).corrections.delivered())
    return redirect("diary", pk, number)


@require_POST
@transaction.atomic
def diary_withdraw(request: HttpRequest, pk: int) -> HttpResponse:
    """For a diary that went by mistake. Once a teacher has answered, it is part of the class's record."""
    revision = own_revision(request, pk)
    if not lock_if_waiting(revision) or resubmission.last_reviewed(revision):
        messages.warning(request, _("Your teacher has already sent feedback, so this diary stays."))
        return redirect("diary", pk)
    revision.diary.delete()
    messages.success(request, _("The diary is deleted."))
    return redirect("diaries")
