"""A learner's progress, their Anki deck, and their choice to share their sentences."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET, require_POST

from corrections.access import joined_course, signed_in, signed_in_learner
from corrections.learning.anki import anki_package
from corrections.learning.progress import Progress


@require_GET
@never_cache
def progress(request: HttpRequest, pk: int | None = None) -> HttpResponse:
    learner = signed_in_learner(request)
    courses = learner.courses_joined.order_by("archived", "name", "pk")
    course = courses.first() if pk is None else joined_course(request, pk)
    context = {"courses": courses, "progress": Progress(learner, course) if course else None}
    return render(request, "learner/progress.html", context)


@require_GET
@never_cache
def anki_deck(request: HttpRequest, pk: int) -> HttpResponse:
    course = joined_course(request, pk)
    studied = Progress(signed_in(request), course).studied.prefetch_related("revision").order_by("revision_id", "start")
    headers = {"Content-Disposition": content_disposition_header(True, "akapen.apkg") or ""}
    return HttpResponse(anki_package(course, studied), "application/octet-stream", headers=headers)


@require_POST
def share_writing(request: HttpRequest) -> HttpResponse:
    learner = signed_in_learner(request)
    learner.shares_writing = request.POST.get("share") == "yes"
    learner.save(update_fields=["shares_writing"])
    if learner.shares_writing:
        messages.success(request, _("Thank you. Your corrected sentences will help to improve the corrector."))
    else:
        messages.success(request, _("Your sentences are no longer shared."))
    return redirect("progress")
