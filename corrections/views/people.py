from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Count, Exists, OuterRef, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET, require_http_methods, require_POST

from corrections.access import signed_in_admin
from corrections.forms.people import PeopleFilter, TeachersForm
from corrections.models import Course, OneTimeLink, Role, User

PAGE = 50


@require_GET
def people(request: HttpRequest, learners: bool = False) -> HttpResponse:
    signed_in_admin(request)
    form = PeopleFilter(request.GET)
    users = User.objects.filter(role=Role.LEARNER) if learners else User.objects.exclude(role=Role.LEARNER)
    if form.is_valid() and (text := form.cleaned_data["q"]):
        users = users.filter(Q(name__icontains=text) | Q(username__icontains=text))
    users = users.prefetch_related("courses_joined" if learners else "courses_taught")
    page = Paginator(users.order_by("-is_active", "name", "username"), PAGE).get_page(request.GET.get("page"))
    return render(request, "people/people.html", {"form": form, "page": page, "learners": learners})


@require_GET
def people_classes(request: HttpRequest) -> HttpResponse:
    signed_in_admin(request)
    staffed = Exists(User.objects.filter(courses_taught=OuterRef("pk"), is_active=True))
    courses = Course.objects.annotate(size=Count("enrolments"), staffed=staffed).prefetch_related("teachers")
    page = Paginator(courses.order_by("archived", "staffed", "name", "pk"), PAGE).get_page(request.GET.get("page"))
    return render(request, "people/classes.html", {"page": page})


@require_http_methods(["GET", "POST"])
def move_class(request: HttpRequest, pk: int) -> HttpResponse:
    signed_in_admin(request)
    form = TeachersForm(request.POST if request.method == "POST" else None, instance=get_object_or_404(Course, pk=pk))
    if not form.is_valid():
        return render(request, "people/move.html", {"form": form})
    messages.success(request, _("The teachers of %(name)s are saved.") % {"name": form.save()})
    return redirect("people_classes")


@never_cache
@require_POST
def invite_teacher(request: HttpRequest) -> HttpResponse:
    signed_in_admin(request)
    return render(request, "people/link.html", {"link": request.build_absolute_uri(OneTimeLink.invite(Role.TEACHER))})


def _someone_else(request: HttpRequest, pk: int) -> User:
    """So that the last admin cannot lock themselves out."""
    return get_object_or_404(User.objects.exclude(pk=signed_in_admin(request).pk), pk=pk)


@never_cache
@require_POST
def reset_link(request: HttpRequest, pk: int) -> HttpResponse:
    person = _someone_else(request, pk)
    link = request.build_absolute_uri(OneTimeLink.reset(person))
    return render(request, "people/link.html", {"link": link, "person": person})


@require_POST
def set_active(request: HttpRequest, pk: int, active: bool) -> HttpResponse:
    person = _someone_else(request, pk)
    User.objects.filter(pk=pk).update(is_active=active)
    person.links.all().delete()
    done = _("%(name)s can sign in again.") if active else _("%(name)s can no longer sign in. Their work is kept.")
    messages.success(request, done % {"name": person})
    if person.courses_taught.filter(archived=False).exclude(teachers__is_active=True).exists():
        messages.warning(request, _("A class now has no active teacher. Move it to another."))
        return redirect("people_classes")
    return redirect("people_learners" if person.is_learner else "people")
