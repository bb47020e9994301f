from django.contrib import messages
from django.core.paginator import Paginator
from django.db import transaction
from django.db.models import Exists, OuterRef
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET, require_http_methods, require_POST

from corrections.access import taught_course
from corrections.classes.submissions import submissions
from corrections.forms.assignments import AssignmentForm
from corrections.models import Assignment, Revision
from corrections.views.class_learners import LEARNERS_A_PAGE


def _assignment(request: HttpRequest, pk: int, assignment_pk: int) -> Assignment:
    return get_object_or_404(taught_course(request, pk).assignments, pk=assignment_pk)


@require_GET
def assignment(request: HttpRequest, pk: int, assignment_pk: int) -> HttpResponse:
    assignment = _assignment(request, pk, assignment_pk)
    roll = assignment.course.roll()
    has_submitted = Exists(Revision.objects.filter(diary__assignment=assignment, diary__learner=OuterRef("learner")))
    page = Paginator(roll.filter(has_submitted), LEARNERS_A_PAGE).get_page(request.GET.get("page"))
    learners = [enrolment.learner for enrolment in page]
    work = submissions(Revision.objects.filter(diary__assignment=assignment, diary__learner__in=learners))
    context = {
        "course": assignment.course,
        "assignment": assignment,
        "page": page,
        "submitted": [(learner, work[learner.pk, assignment.pk]) for learner in learners],
        "missing": roll.exclude(has_submitted).values("learner", "learner__name", "learner__username"),
    }
    return render(request, "classes/assignment.html", context)


@require_http_methods(["GET", "POST"])
def assignment_new(request: HttpRequest, pk: int) -> HttpResponse:
    return _edit(request, Assignment(course=taught_course(request, pk)))


@require_http_methods(["GET", "POST"])
def assignment_edit(request: HttpRequest, pk: int, assignment_pk: int) -> HttpResponse:
    return _edit(request, _assignment(request, pk, assignment_pk))


def _edit(request: HttpRequest, assignment: Assignment) -> HttpResponse:
    form = AssignmentForm(request.POST or None, instance=assignment)
    if not form.is_valid():
        return render(request, "classes/assignment_form.html", {"course": assignment.course, "form": form})
    form.save()
    return redirect("assignment", assignment.course_id, assignment.pk)


@require_POST
@transaction.atomic
def assignment_delete(request: HttpRequest, pk: int, assignment_pk: int) -> HttpResponse:
    assignment = _assignment(request, pk, assignment_pk)
    assignment.diaries.filter(title="").update(title=assignment.title)
    assignment.delete()
    messages.success(request, _("The assignment is deleted. Anything written for it is now a free diary."))
    return redirect("class_detail", pk)
