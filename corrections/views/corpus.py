from collections.abc import Iterable, Iterator
from math import log

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Count
from django.http import Http404, HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET, require_http_methods, require_POST

from corrections.access import signed_in_admin
from corrections.corpus import exporting, school
from corrections.corpus.report import report_lines
from corrections.corpus.rules import RULES
from corrections.corpus.search import search
from corrections.corpus.stored import whole_tally
from corrections.forms.corpus import ImportForm, SearchForm
from corrections.models import CorpusImport
from corrections.tasks import corpus as tasks
from edits.corpora.cleaning import DROPS, REPAIRS, UNKNOWN
from edits.corpora.tally import MOST_CHANGED, Counts, Tally
from edits.languages import get_language, language_names

SHADES = 5


@require_http_methods(["GET", "POST"])
def corpus(request: HttpRequest) -> HttpResponse:
    signed_in_admin(request)
    form = ImportForm(request.POST, request.FILES) if request.method == "POST" else ImportForm()
    if form.is_valid() and (imported := form.save()):
        tasks.start(tasks.import_corpus, imported)
        return redirect("corpus_import", imported.pk)
    shared = school.shared_revisions().order_by("diary__course__language").values_list("diary__course__language")
    context = {
        "form": form,
        "languages": whole_tally().largest_first(),
        "school": shared.annotate(Count("diary", distinct=True), Count("diary__learner", distinct=True)),
        "imports": CorpusImport.objects.select_related("job").defer("tally", "job__log"),
    }
    return render(request, "corpus/corpus.html", context)


def _import(request: HttpRequest, pk: int) -> CorpusImport:
    signed_in_admin(request)
    return get_object_or_404(CorpusImport.objects.select_related("job"), pk=pk)


@require_GET
def corpus_import(request: HttpRequest, pk: int) -> HttpResponse:
    imported = _import(request, pk)
    context = {
        "imported": imported,
        "languages": Tally.from_json(imported.tally).largest_first(),
        "page": Paginator(imported.rejected_lines.all(), 50).get_page(request.GET.get("page")),
    }
    return render(request, "corpus/import.html", context)


@require_GET
def import_report(request: HttpRequest, pk: int) -> StreamingHttpResponse:
    return _download(report_lines(_import(request, pk)), f"import-{pk}-report.txt", "text/plain; charset=utf-8")


@require_POST
def import_clean(request: HttpRequest, pk: int) -> HttpResponse:
    imported = _import(request, pk)
    if imported.stage == CorpusImport.Stage.COMPLETE:
        tasks.start(tasks.clean_corpus, imported)
    return redirect("corpus_import", pk)


@require_POST
def import_remove(request: HttpRequest, pk: int) -> HttpResponse:
    imported = _import(request, pk)
    tasks.mark_for_removal(imported)
    tasks.start(tasks.remove_corpus, imported)
    messages.success(request, _("%(name)s has left the corpus.") % {"name": imported})
    return redirect("corpus")


def _known(request: HttpRequest, code: str) -> None:
    signed_in_admin(request)
    if code != UNKNOWN and code not in language_names():
        raise Http404


@require_GET
def corpus_language(request: HttpRequest, code: str) -> HttpResponse:
    _known(request, code)
    counts = whole_tally().languages[code]
    for diary in school.reviewed_diaries(code):
        for pair in diary.pairs:
            counts.add_pair(pair.source, pair.target)
    context = {
        "code": code,
        "counts": counts,
        "form": SearchForm(),
        "sizes": [*map(str, range(MOST_CHANGED)), f"{MOST_CHANGED}+"],
        "heat": _heat(counts),
        "rule_groups": [(_("Repairs"), _rules(counts, REPAIRS)), (_("Reasons to drop"), _rules(counts, DROPS))],
        "sources": exporting.corpus_sources(get_language(code)) if counts.pairs else [],
    }
    return render(request, "corpus/language.html", context)


def _heat(counts: Counts) -> list[list[tuple[int, int]]]:
    """Each cell with its shade, on a logarithmic scale, since a few cells hold nearly everything."""
    top = log(max(counts.cells) + 1)
    return [[(n, n and max(1, round(SHADES * log(n + 1) / top))) for n in row] for row in counts.table]


def _rules(counts: Counts, codes: Iterable[str]) -> list[tuple[object, ...]]:
    return [(code, *RULES[code], counts.rules[code], counts.examples.get(code, [])) for code in codes]


@require_GET
def corpus_search(request: HttpRequest, code: str) -> HttpResponse:
    _known(request, code)
    form = SearchForm(request.GET)
    asked = form.cleaned_data if form.is_valid() else None
    results = asked and search(code, asked["q"], asked["rule"], asked["after"] or 0)
    return render(request, "corpus/search.html", {"code": code, "form": form, "results": results})


@require_GET
def corpus_export(request: HttpRequest, code: str, kind: str) -> StreamingHttpResponse:
    _known(request, code)
    if code == UNKNOWN or kind not in exporting.FORMATS:
        raise Http404
    return _download(exporting.zipped(get_language(code), kind), f"corpus-{code}-{kind}.zip", "application/zip")


def _download(content: Iterator[str] | Iterator[bytes], name: str, content_type: str) -> StreamingHttpResponse:
    headers = {"Content-Disposition": content_disposition_header(True, name) or ""}
    return StreamingHttpResponse(content, content_type=content_type, headers=headers)
