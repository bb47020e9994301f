"""Who may see what. To anyone else, an admin included, a class or a diary does not exist."""

from typing import cast

from django.db.models import Exists, OuterRef, QuerySet
from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404

from corrections.models import Correction, Course, Diary, Enrolment, Question, Revision, Role, User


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


def resettable_learners(teacher: User) -> QuerySet[User]:
    """Whoever can set a password can use the account, so it must hold nothing that the teacher cannot already see."""
    others = Course.objects.exclude(teachers=teacher)
    learners = User.objects.filter(role=Role.LEARNER, is_active=True)
    learners = learners.filter(Exists(Enrolment.objects.filter(learner=OuterRef("pk"), course__teachers=teacher)))
    return learners.exclude(enrolments__course__in=others).exclude(diaries__course__in=others)


def signed_in_teacher(request: HttpRequest) -> User:
    if not signed_in(request).is_teacher:
        raise Http404
    return signed_in(request)


def signed_in_learner(request: HttpRequest) -> User:
    if not signed_in(request).is_learner:
        raise Http404
    return signed_in(request)


def own_revision(request: HttpRequest, diary_pk: int, number: int | None = None) -> Revision:
    """The latest, unless a number is given."""
    revisions = own_diary(request, diary_pk).revisions.select_related("job", "feedback__teacher")
    if revision := (revisions if number is None else revisions.filter(number=number)).last():
        return revision
    raise Http404


def received_correction(request: HttpRequest, pk: int) -> Correction:
    """One in feedback that the learner has opened, and which therefore cannot be taken back."""
    own = Correction.objects.delivered().filter(revision__diary__learner=signed_in(request))
    received = own.filter(revision__feedback__read_at__isnull=False)
    return get_object_or_404(received.select_related("revision__diary__course", "revision__feedback"), pk=pk)


def taught_questions(teacher: User) -> QuerySet[Question]:
    return Question.objects.filter(correction__revision__diary__course__teachers=teacher)


def signed_in_admin(request: HttpRequest) -> User:
    if not signed_in(request).is_admin:
        raise Http404
    return signed_in(request)
