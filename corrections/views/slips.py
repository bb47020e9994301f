"""Sign-in slips and password-reset links."""

from collections.abc import Iterable

from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX
from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import get_object_or_404, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from corrections.access import resettable_learners, signed_in, taught_course
from corrections.classes.slips import issue_slips, link_secret, slip_owner
from corrections.models import Course, Enrolment, OneTimeLink
from corrections.views.accounts import use_link


@require_POST
@never_cache
@transaction.atomic
def class_slips(request: HttpRequest, pk: int) -> HttpResponse:
    course = taught_course(request, pk)
    return _slips(request, course, without_password(request, course), "classes/slips.html")


@require_POST
@never_cache
@transaction.atomic
def class_reset_link(request: HttpRequest, pk: int, learner_pk: int) -> HttpResponse:
    course = taught_course(request, pk)
    enrolment = get_object_or_404(_resettable(request, course), learner__pk=learner_pk)
    enrolment.learner.links.all().delete()  # such as a slip that was lost
    return _slips(request, course, [enrolment], "classes/reset_link.html")


@login_not_required
@never_cache
@require_http_methods(["GET", "POST"])
@transaction.atomic
def use_slip(request: HttpRequest, teacher_pk: int, code: str) -> HttpResponse:
    if not (learner := slip_owner(teacher_pk, code)):
        return render(request, "accounts/link_expired.html", status=404)
    response = use_link(request, link_secret(teacher_pk, code))
    if isinstance(response, HttpResponseRedirect):  # the password is set, so spare slips must not set another
        learner.links.all().delete()
    return response


def _resettable(request: HttpRequest, course: Course) -> QuerySet[Enrolment]:
    return course.roll().filter(Exists(resettable_learners(signed_in(request)).filter(pk=OuterRef("learner"))))


def without_password(request: HttpRequest, course: Course) -> QuerySet[Enrolment]:
    return _resettable(request, course).filter(learner__password__startswith=UNUSABLE_PASSWORD_PREFIX)


def _slips(request: HttpRequest, course: Course, enrolments: Iterable[Enrolment], template: str) -> HttpResponse:
    paths = issue_slips(signed_in(request), [enrolment.learner for enrolment in enrolments])
    context = {
        "course": course,
        "slips": [(each, request.build_absolute_uri(path)) for each, path in zip(enrolments, paths, strict=True)],
        "site": request.build_absolute_uri("/"),
        "expires": timezone.now() + OneTimeLink.LIFETIME,
    }
    return render(request, template, context)
