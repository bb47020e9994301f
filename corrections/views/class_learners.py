"""The learners of a class, together and one by one."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Count, Max, OuterRef, Subquery
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET, require_http_methods, require_POST

from corrections.access import resettable_learners, signed_in, taught_course
from corrections.classes.roster import dismiss
from corrections.forms.classes import StudentIdForm
from corrections.learning.progress import Progress
from corrections.models import Revision
from corrections.views.slips import without_password

LEARNERS_A_PAGE = 150
DIARIES_A_PAGE = 20


@require_GET
def class_learners(request: HttpRequest, pk: int) -> HttpResponse:
    course = taught_course(request, pk)
    page = Paginator(course.roll(), LEARNERS_A_PAGE).get_page(request.GET.get("page"))
    diaries = course.diaries.filter(learner__in=[enrolment.learner_id for enrolment in page]).order_by()
    written = {row["learner"]: row for row in diaries.values("learner").annotate(n=Count("pk"), last=Max("created_at"))}
    context = {
        "course": course,
        "page": page,
        "learners": [(enrolment, written.get(enrolment.learner_id)) for enrolment in page],
        "slips_due": without_password(request, course).count(),
    }
    return render(request, "classes/learners.html", context)


@require_http_methods(["GET", "POST"])
def class_learner(request: HttpRequest, pk: int, learner_pk: int) -> HttpResponse:
    course = taught_course(request, pk)
    enrolment = get_object_or_404(course.roll(), learner__pk=learner_pk)
    form = StudentIdForm(request.POST or None, instance=enrolment)
    if form.is_valid():
        form.save()
        messages.success(request, _("The student ID is saved."))
        return redirect("class_learner", pk, learner_pk)
    latest = Revision.objects.filter(diary=OuterRef("diary")).order_by("-number").values("pk")[:1]
    revisions = Revision.objects.filter(diary__course=course, diary__learner=learner_pk, pk=Subquery(latest))
    revisions = revisions.select_related("feedback", "diary__assignment").order_by("-diary__created_at", "-pk")
    context = {
        "course": course,
        "learner": enrolment.learner,
        "form": form,
        "progress": Progress(enrolment.learner, course, for_teacher=True),
        "page": Paginator(revisions, DIARIES_A_PAGE).get_page(request.GET.get("page")),
        "resettable": resettable_learners(signed_in(request)).filter(pk=learner_pk).exists(),
    }
    return render(request, "classes/learner.html", context)


@require_POST
def class_remove_learner(request: HttpRequest, pk: int, learner_pk: int) -> HttpResponse:
    course = taught_course(request, pk)
    learner = get_object_or_404(course.learners, pk=learner_pk)
    dismiss(course.enrolments.filter(learner=learner))
    messages.success(request, _("%(name)s is no longer in this class.") % {"name": learner})
    return redirect("class_learners", pk)
