"""Importing a roster: the file, a preview, and only then the accounts."""

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.core.signing import BadSignature
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import ngettext
from django.views.decorators.http import require_http_methods, require_POST

from corrections.access import signed_in, taught_course
from corrections.classes.roster import admit, plan
from corrections.classes.roster_file import MAX_LEARNERS
from corrections.classes.sheets import MAX_FILE_MB
from corrections.forms.rosters import RosterForm, seal, unseal


@require_http_methods(["GET", "POST"])
def roster_upload(request: HttpRequest, pk: int) -> HttpResponse:
    course = taught_course(request, pk)
    form = RosterForm(request.POST, request.FILES) if request.method == "POST" else RosterForm()
    if not form.is_valid():
        context = {"course": course, "form": form, "max_learners": MAX_LEARNERS, "max_mb": MAX_FILE_MB}
        return render(request, "classes/roster_upload.html", context)
    roster = form.cleaned_data["file"]
    admissions = plan(roster.entries, course, signed_in(request))
    context = {"course": course, "roster": roster, "admissions": admissions, "sealed": seal(roster.entries)}
    return render(request, "classes/roster_preview.html", context)


@require_POST
def roster_confirm(request: HttpRequest, pk: int) -> HttpResponse:
    course = taught_course(request, pk)
    try:
        entries = unseal(request.POST.get("sealed", ""))
    except BadSignature:
        raise BadRequest from None
    added = admit(entries, set(request.POST.getlist("row")), course, signed_in(request))
    messages.success(request, ngettext("%(n)d learner was added.", "%(n)d learners were added.", added) % {"n": added})
    return redirect("class_learners", pk)
