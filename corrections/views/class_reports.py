"""What a teacher takes away from a class: its commonest errors, and its exports."""

from django.http import HttpRequest, HttpResponse, HttpResponseBase, StreamingHttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.http import content_disposition_header, urlencode
from django.utils.text import slugify
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET

from corrections.access import taught_course
from corrections.classes import annotations
from corrections.classes.common_errors import RECENT_DIARIES, CommonErrors, reviewed_diaries
from corrections.classes.gradebook import NAMING_COLUMNS, gradebook
from corrections.classes.sheets import as_csv, as_xlsx
from corrections.models import Course
from corrections.templatetags.akapen import error_type, local
from corrections.templatetags.charts import Datum

CHARTED_KINDS = 12
KINDS_WITH_EXAMPLES = 4
FEW_EXAMPLES = 3
MANY_EXAMPLES = 20
XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


@require_GET
def class_errors(request: HttpRequest, pk: int) -> HttpResponse:
    course = taught_course(request, pk)
    assignments = {str(each.pk): each for each in course.assignments.all()}
    scope, diaries = request.GET.get("in", ""), reviewed_diaries(course)
    if scope in assignments:
        diaries = diaries.filter(assignment=assignments[scope])
    elif scope != "all":
        diaries = diaries[:RECENT_DIARIES]
    errors = CommonErrors(diaries)
    chosen = [kind for kind in errors.kinds if kind.code == request.GET.get("type")]
    context = {
        "course": course,
        "assignments": assignments,
        "scope": scope,
        "recent": RECENT_DIARIES,
        "chosen": chosen,
        "answers": "blank" not in request.GET,
        "bars": [
            Datum(local(error_type(code, course.language).name), count, _with_type(request, code))
            for code, count, _learners in errors.kinds[:CHARTED_KINDS]
        ],
        "examples": errors.examples(
            chosen or errors.kinds[:KINDS_WITH_EXAMPLES], each=MANY_EXAMPLES if chosen else FEW_EXAMPLES
        ),
    }
    return render(request, "classes/errors.html", context)


def _with_type(request: HttpRequest, code: str) -> str:
    return f"?{urlencode(request.GET.dict() | {'type': code})}#examples"


@require_GET
def class_exports(request: HttpRequest, pk: int) -> HttpResponse:
    return render(request, "classes/exports.html", {"course": taught_course(request, pk)})


@require_GET
@never_cache
def gradebook_csv(request: HttpRequest, pk: int) -> HttpResponseBase:
    course = taught_course(request, pk)
    return HttpResponse(
        as_csv(gradebook(course)), headers=_download(course, "gradebook.csv", "text/csv; charset=utf-8")
    )


@require_GET
@never_cache
def gradebook_xlsx(request: HttpRequest, pk: int) -> HttpResponseBase:
    course = taught_course(request, pk)
    workbook = as_xlsx(gradebook(course), _("Gradebook"), NAMING_COLUMNS)
    return HttpResponse(workbook, headers=_download(course, "gradebook.xlsx", XLSX))


@require_GET
@never_cache
def annotations_jsonl(request: HttpRequest, pk: int) -> HttpResponseBase:
    course = taught_course(request, pk)
    headers = _download(course, "annotations.jsonl", "application/jsonl; charset=utf-8")
    return StreamingHttpResponse(annotations.json_lines(course), headers=headers)


@require_GET
@never_cache
def annotations_m2(request: HttpRequest, pk: int) -> HttpResponseBase:
    course = taught_course(request, pk)
    headers = _download(course, "annotations.m2", "text/plain; charset=utf-8")
    return StreamingHttpResponse(annotations.m2_blocks(course), headers=headers)


def _download(course: Course, ending: str, content_type: str) -> dict[str, str | None]:
    name = f"{slugify(course.name, allow_unicode=True) or 'class'}-{timezone.localdate(timezone=course.zone)}-{ending}"
    return {"Content-Type": content_type, "Content-Disposition": content_disposition_header(True, name)}
