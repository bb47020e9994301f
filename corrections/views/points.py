"""What a learner does with one correction. Each view redraws only its own part of the page."""

from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from corrections import limits
from corrections.access import received_correction
from corrections.forms.learning import AttemptForm, QuestionForm
from corrections.learning import hints
from corrections.learning.reading import Reading
from corrections.models import Correction, Uptake


@require_POST
def point_try(request: HttpRequest, pk: int) -> HttpResponse:
    correction = received_correction(request, pk)
    form = AttemptForm(request.POST)
    if "skip" in request.POST:
        hints.skip([correction])
    elif "remove" in request.POST:
        hints.try_fix(correction, "")
    elif form.is_valid():
        hints.try_fix(correction, form.cleaned_data["attempt"].strip())
    return _redrawn(request, correction, "learner/tried.html")


@require_POST
def point_vote(request: HttpRequest, pk: int) -> HttpResponse:
    correction = received_correction(request, pk)
    Uptake.objects.update_or_create(correction=correction, defaults={"helpful": request.POST.get("helpful") == "yes"})
    return _redrawn(request, correction, "learner/vote.html")


@require_POST
def point_ask(request: HttpRequest, pk: int) -> HttpResponse:
    correction = received_correction(request, pk)
    if not Reading(correction.revision).class_is_open:
        raise Http404
    form = QuestionForm(request.POST)
    if form.is_valid() and not limits.SUBMISSIONS.allows(request.user.pk):
        form.add_error("question", limits.TOO_MANY)
    if not form.is_valid():
        return _redrawn(request, correction, "learner/thread.html", form=form)
    with transaction.atomic():  # the lock makes one question of a form that arrives twice
        locked = Correction.objects.select_for_update().get(pk=pk)
        locked.questions.get_or_create(text=form.cleaned_data["question"], answered_at=None)
    return _redrawn(request, correction, "learner/thread.html", asked=True)


def _redrawn(request: HttpRequest, correction: Correction, template: str, **context: object) -> HttpResponse:
    revision = correction.revision
    if "HX-Request" not in request.headers:
        return redirect(reverse("diary", args=[revision.diary_id, revision.number]) + f"#point-{correction.pk}")
    reading = Reading(revision)
    point = next(point for point in reading.points if point.correction == correction)
    return render(request, template, {"reading": reading, "point": point, **context})
