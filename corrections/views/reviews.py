"""The review page. Its script posts one step at a time, and each answer redraws the text and the list."""

from secrets import token_hex

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET, require_POST
from django_htmx.http import HttpResponseClientRedirect

from corrections.access import signed_in, taught_revision
from corrections.forms.reviews import ACTIONS, ListedForm
from corrections.models import Revision
from corrections.reviewing import memory, resubmission, sending
from corrections.reviewing.desk import Desk
from corrections.reviewing.sitting import ConflictError, Sitting
from corrections.tasks import jobs
from corrections.views.queue import chosen_queue
from edits.error_types import error_types
from edits.languages import get_language
from importance.bands import BAND_NAMES

MOST_COUNTED = 500  # waiting diaries


@require_GET
@never_cache
def review(request: HttpRequest, pk: int) -> HttpResponse:
    revision = taught_revision(request, pk)
    desk = Desk(revision, chosen_queue(request))
    reviewed = resubmission.last_reviewed(revision)
    outcomes = resubmission.outcomes(reviewed, revision) if reviewed else []
    context = {
        "desk": desk,
        "page": token_hex(8),
        "error_types": error_types(get_language(desk.language)).values(),
        "bands": {int(band): name for band, name in BAND_NAMES.items()},
        "others": desk.queue.waiting().exclude(pk=pk)[:MOST_COUNTED].count(),
        "most_counted": MOST_COUNTED,
        "reviewed": reviewed,
        "reviewed_sentences": resubmission.unchanged_sentences(reviewed, revision),
        "outcomes": outcomes,
        "fixed": sum(outcome == "fixed" for _correction, outcome in outcomes),
        "closing_comments": memory.closing_comments(signed_in(request), desk.language),
        "latest": revision.diary.revisions.only("pk", "diary").last(),
        "can_take_back": not desk.open and sending.can_take_back(revision),
    }
    return render(request, "reviews/review.html", context)


@require_POST
def review_step(request: HttpRequest, pk: int, action: str) -> HttpResponse:
    revision = taught_revision(request, pk)
    if action not in ACTIONS:
        raise Http404
    form = ACTIONS[action](request.POST, revision)
    if not form.is_valid():
        return _redrawn(request, revision, str(next(iter(form.errors.values()))[0]), status=400)
    sitting = Sitting(revision, signed_in(request), form.cleaned_data["page"], form.cleaned_data["seen"])
    try:
        with sitting.step(form.cleaned_data["step"]) as new:
            if new:
                form.perform(sitting, **form.cleaned_data)
    except ConflictError as conflict:
        # The page sends again when its answer was lost.
        if not (action == "send" and sitting.teacher.feedback_sent.filter(revision=revision).exists()):
            return _redrawn(request, revision, str(conflict), status=409)
    if revision.stage == Revision.Stage.WAITING:
        return _redrawn(request, revision)
    notice = _("Feedback sent to %(learner)s.") % {"learner": revision.diary.learner}
    link = reverse("review", args=[pk])
    messages.success(request, format_html('{} <a href="{}">{}</a>', notice, link, _("See it or take it back")))
    return HttpResponseClientRedirect(_next_url(request, revision))


@require_POST
def review_news(request: HttpRequest, pk: int) -> HttpResponse:
    """Changes nothing. It is a POST because the list of a long diary's edits would not fit in an address."""
    return _redrawn(request, taught_revision(request, pk))


@require_GET
def review_next(request: HttpRequest, pk: int) -> HttpResponse:
    return redirect(_next_url(request, taught_revision(request, pk)))


@require_POST
def review_retry(request: HttpRequest, pk: int) -> HttpResponse:
    revision = taught_revision(request, pk)
    if revision.job:
        jobs.retry(revision.job)
    return _redrawn(request, taught_revision(request, pk))


@require_POST
def review_take_back(request: HttpRequest, pk: int) -> HttpResponse:
    if not sending.take_back(taught_revision(request, pk)):
        messages.warning(request, _("The learner has already seen this feedback, so it stays as it is."))
    return redirect("review", pk)


def _redrawn(request: HttpRequest, revision: Revision, problem: str = "", status: int = 200) -> HttpResponse:
    desk = Desk(revision, chosen_queue(request), ListedForm(request.POST).places())
    return render(request, "reviews/redrawn.html", {"desk": desk, "problem": problem}, status=status)


def _next_url(request: HttpRequest, revision: Revision) -> str:
    queue = chosen_queue(request)
    following = queue.after(revision)
    return (reverse("review", args=[following.pk]) if following else reverse("queue")) + queue.query_string
