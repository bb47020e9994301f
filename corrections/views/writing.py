"""The editor."""

from secrets import token_hex

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET, require_http_methods, require_POST

from corrections import limits
from corrections.access import joined_course, own_diary, signed_in, signed_in_learner
from corrections.forms.learning import DiaryForm, DraftForm
from corrections.learning.reading import Reading
from corrections.learning.writing import DraftConflictError, Notebook, open_courses, to_do
from corrections.models import LONGEST_DIARY, Assignment, Revision


@require_GET
@never_cache
def diary_new(request: HttpRequest) -> HttpResponse:
    """Asks what to write only if there is a choice."""
    learner = signed_in_learner(request)
    choices = dict(to_do(learner))
    for course in open_courses(learner):
        choices.setdefault(Notebook(learner, course))
    if len(choices) == 1:
        return redirect("write", *next(iter(choices)).address)
    return render(request, "learner/choose.html", {"to_do": choices.items()})


@require_http_methods(["GET", "POST"])
@never_cache
def write(request: HttpRequest, kind: str, pk: int) -> HttpResponse:
    notebook = _notebook(request, kind, pk)
    latest = notebook.diary.revisions.last() if notebook.diary else None
    draft = notebook.drafts.first()
    initial = {"title": latest.diary.title, "text": latest.text} if latest else {}
    initial |= {"title": draft.title, "text": draft.text} if draft else {}
    form = DiaryForm(request.POST or None, initial=initial, language=notebook.course.language, latest=latest)
    if form.is_valid() and notebook.course.archived:
        form.add_error(None, _("This class is archived, so nothing more can be submitted."))
    if form.is_valid() and not limits.SUBMISSIONS.allows(notebook.learner.pk):
        form.add_error(None, limits.TOO_MANY)
    if form.is_valid():
        return redirect("diary", notebook.hand_in(**form.cleaned_data).pk)

    reviewed = notebook.diary.revisions.filter(stage=Revision.Stage.SENT).last() if notebook.diary else None
    if reading := Reading(reviewed) if reviewed else None:
        reading.open_feedback()
    context = {
        "notebook": notebook,
        "form": form,
        "draft": draft,
        "reading": reading,
        "page": token_hex(8),
        "longest": LONGEST_DIARY,
    }
    return render(request, "learner/write.html", context)


@require_POST
def draft_save(request: HttpRequest, kind: str, pk: int) -> HttpResponse:
    notebook = _notebook(request, kind, pk)
    if request.POST.get("writer") != notebook.learner.username:  # a classmate has since signed in on this browser
        return JsonResponse({}, status=403)
    form = DraftForm(request.POST)
    if not form.is_valid():
        return JsonResponse({}, status=400)
    try:
        return JsonResponse({"seen": notebook.save_draft(**form.cleaned_data)})
    except DraftConflictError as conflict:
        other = conflict.draft
        return JsonResponse({"seen": other.version, "title": other.title, "text": other.text}, status=409)


@require_POST
def draft_discard(request: HttpRequest, kind: str, pk: int) -> HttpResponse:
    _notebook(request, kind, pk).discard_draft()
    messages.success(request, _("The draft is discarded."))
    return redirect("diaries")


def _notebook(request: HttpRequest, kind: str, pk: int) -> Notebook:
    learner = signed_in(request)
    if kind == "class":
        return Notebook(learner, joined_course(request, pk))
    if kind == "assignment":
        assignment = get_object_or_404(Assignment, course__learners=learner, pk=pk)
        return Notebook(learner, assignment.course, assignment, learner.diaries.filter(assignment=assignment).first())
    if kind == "diary":
        diary = own_diary(request, pk)
        return Notebook(learner, joined_course(request, diary.course_id), diary.assignment, diary)
    raise Http404
