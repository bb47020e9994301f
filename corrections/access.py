"""Who may see what. To anyone else, an admin included, a class or a diary does not exist."""

from typing import cast

from django.db.models import QuerySet
from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from corrections.models import Course, Diary, Revision, User


def signed_in(request: HttpRequest) -> User:
    """The user of a view that requires signing in."""
    return cast(User, request.user)


def taught_course(request: HttpRequest, pk: int) -> Course:
    return get_object_or_404(signed_in(request).courses_taught, pk=pk)


def joined_course(request: HttpRequest, pk: int) -> Course:
    return get_object_or_404(signed_in(request).courses_joined, pk=pk)


def own_diary(request: HttpRequest, pk: int) -> Diary:
    return get_object_or_404(signed_in(request).diaries.select_related("course", "assignment"), pk=pk)


def taught_revisions(teacher: User) -> QuerySet[Revision]:
    revisions = Revision.objects.filter(diary__course__teachers=teacher)
    return revisions.select_related("job", "diary__course", "diary__learner", "diary__assignment")


def taught_revision(request: HttpRequest, pk: int) -> Revision:
    return get_object_or_404(taught_revisions(signed_in(request)), pk=pk)
