"""The teacher's inbox of learners' questions."""

from django.core.paginator import Paginator
from django.db.models import F, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET, require_POST

from corrections.access import signed_in, signed_in_teacher, taught_questions
from corrections.forms.learning import AnswerForm
from corrections.models import Question

PER_PAGE = 20


@require_GET
@never_cache
def questions(request: HttpRequest) -> HttpResponse:
    inbox = _with_context(request)
    answered = "answered" in request.GET
    listed = inbox.exclude(answered_at=None).order_by("-answered_at") if answered else inbox.filter(answered_at=None)
    page = Paginator(listed, PER_PAGE).get_page(request.GET.get("page"))
    return render(request, "questions/inbox.html", {"page": page, "answered": answered})


@require_POST
def question_answer(request: HttpRequest, pk: int) -> HttpResponse:
    question = get_object_or_404(_with_context(request), pk=pk)
    form = AnswerForm(request.POST)
    if form.is_valid():
        answer = form.cleaned_data["answer"]
        # Of two teachers who answer at once, only one gets past this UPDATE.
        Question.objects.filter(pk=pk, version=form.cleaned_data["version"]).update(
            answer=answer,
            answered_by=signed_in(request),
            answered_at=timezone.now(),
            read_at=None,
            version=F("version") + 1,
        )
        question = _with_context(request).get(pk=pk)
        if question.answer != answer:
            form.add_error("answer", _("This was answered while you wrote. Send yours again to replace that answer."))
    if form.is_valid() and "HX-Request" not in request.headers:
        return redirect("questions")
    return render(request, "questions/answered.html", {"question": question, "form": form})


def _with_context(request: HttpRequest) -> QuerySet[Question]:
    of_diary = [f"correction__revision__diary__{field}" for field in ("course", "learner", "assignment")]
    inbox = taught_questions(signed_in_teacher(request)).select_related(*of_diary, "correction__uptake", "answered_by")
    return inbox.prefetch_related("correction__questions")
