"""A teacher's classes, and each one's overview and settings."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.db import transaction
from django.db.models import Count, Exists, OuterRef
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET, require_http_methods, require_POST

from corrections.access import signed_in, signed_in_teacher, taught_course
from corrections.classes.roster import dismiss
from corrections.forms.classes import AddTeacherForm, ClassSettingsForm, NewClassForm
from corrections.models import Course, Diary, Draft
from corrections.models.courses import new_join_code
from corrections.reviewing.queue import ReviewQueue

ASSIGNMENTS_A_PAGE = 10


@require_GET
def classes(request: HttpRequest) -> HttpResponse:
    teacher = signed_in_teacher(request)
    courses = teacher.courses_taught.annotate(size=Count("enrolments")).order_by("name", "pk")
    waiting = dict(ReviewQueue(teacher).waiting().order_by().values_list("diary__course").annotate(Count("pk")))
    context = {
        "current": [(course, waiting.get(course.pk, 0)) for course in courses if not course.archived],
        "archived": [course for course in courses if course.archived],
    }
    return render(request, "classes/list.html", context)


@require_http_methods(["GET", "POST"])
def class_new(request: HttpRequest) -> HttpResponse:
    teacher = signed_in_teacher(request)
    form = NewClassForm(request.POST or None)
    if not form.is_valid():
        return render(request, "classes/new.html", {"form": form})
    with transaction.atomic():
        form.save().teachers.add(teacher)
    return redirect("class_detail", form.instance.pk)


@require_GET
def class_detail(request: HttpRequest, pk: int) -> HttpResponse:
    course = taught_course(request, pk)
    page = Paginator(course.assignments.all(), ASSIGNMENTS_A_PAGE).get_page(request.GET.get("page"))
    assignments = list(page)
    enrolled = Exists(course.enrolments.filter(learner=OuterRef("learner")))
    diaries = Diary.objects.filter(enrolled, assignment__in=assignments).order_by()
    submitted = dict(diaries.values_list("assignment").annotate(Count("learner", distinct=True)))
    context = {
        "course": course,
        "page": page,
        "assignments": [(assignment, submitted.get(assignment.pk, 0)) for assignment in assignments],
        "size": course.enrolments.count(),
        "waiting": ReviewQueue(signed_in(request), course.pk).waiting().count(),
        **_join_addresses(request, course),
    }
    return render(request, "classes/overview.html", context)


@require_GET
def class_code(request: HttpRequest, pk: int) -> HttpResponse:
    """For the projector."""
    course = taught_course(request, pk)
    return render(request, "classes/code.html", {"course": course, **_join_addresses(request, course)})


def _join_addresses(request: HttpRequest, course: Course) -> dict[str, str]:
    page = request.build_absolute_uri(reverse("join"))
    return {"join_page": page, "join_link": f"{page}?code={course.join_code}"}


@require_POST
def class_new_code(request: HttpRequest, pk: int) -> HttpResponse:
    course = taught_course(request, pk)
    course.join_code = new_join_code()
    course.save(update_fields=["join_code"])
    messages.success(request, _("The class has a new join code. Those who have joined stay in it."))
    return redirect("class_detail", pk)


@require_http_methods(["GET", "POST"])
def class_settings(request: HttpRequest, pk: int) -> HttpResponse:
    form = ClassSettingsForm(request.POST or None, instance=taught_course(request, pk))
    if form.is_valid():
        form.save()
        messages.success(request, _("The class’s settings are saved."))
        return redirect("class_settings", pk)
    course = taught_course(request, pk)  # as stored, without what the form refused
    context = {
        "course": course,
        "form": form,
        "teachers": course.teachers.order_by("name", "username"),
        "teacher_form": AddTeacherForm(course),
        "has_diaries": course.diaries.exists(),
    }
    return render(request, "classes/settings.html", context)


@require_POST
def class_add_teacher(request: HttpRequest, pk: int) -> HttpResponse:
    course = taught_course(request, pk)
    form = AddTeacherForm(course, request.POST)
    if form.is_valid():
        course.teachers.add(teacher := form.cleaned_data["teacher"])
        messages.success(request, _("%(name)s now teaches this class.") % {"name": teacher})
    else:
        messages.error(request, _("Choose a teacher who is not in this class yet."))
    return redirect("class_settings", pk)


@require_POST
@transaction.atomic
def class_remove_teacher(request: HttpRequest, pk: int, teacher_pk: int) -> HttpResponse:
    course = taught_course(request, pk)
    Course.objects.select_for_update().get(pk=pk)  # or two teachers could leave at once
    teacher = get_object_or_404(course.teachers, pk=teacher_pk)
    if not course.teachers.filter(is_active=True).exclude(pk=teacher_pk).exists():
        messages.error(request, _("A class needs a teacher. Add another first."))
        return redirect("class_settings", pk)
    course.teachers.remove(teacher)
    messages.success(request, _("%(name)s no longer teaches %(course)s.") % {"name": teacher, "course": course})
    return redirect("classes") if teacher == request.user else redirect("class_settings", pk)


@require_POST
def class_archive(request: HttpRequest, pk: int, archived: bool) -> HttpResponse:
    course = taught_course(request, pk)
    course.archived = archived
    course.save(update_fields=["archived"])
    return redirect("class_detail", pk)


@require_POST
@transaction.atomic
def class_delete(request: HttpRequest, pk: int) -> HttpResponse:
    """For a class made by mistake. Learners' writing is not a teacher's to delete."""
    course = taught_course(request, pk)
    Course.objects.select_for_update().get(pk=pk)  # holds off a first diary
    if course.diaries.exists() or Draft.objects.filter(course=course).exists():
        messages.error(request, _("Learners have written in this class, so it can only be archived."))
        return redirect("class_settings", pk)
    dismiss(course.enrolments.all())
    course.delete()
    messages.success(request, _("%(course)s is deleted.") % {"course": course})
    return redirect("classes")
