from collections.abc import Iterator
from contextlib import contextmanager, suppress
from tempfile import TemporaryFile

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import FileResponse, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET, require_http_methods, require_POST

from corrections.access import signed_in_admin
from corrections.corpus.training_data import trainable_languages
from corrections.forms.versions import ArchiveForm, TrainingForm
from corrections.models import ModelVersion
from corrections.models.versions import active_model
from corrections.tasks.versions import start_preparing
from corrections.versions import activation, archives
from corrections.versions.overview import active_models, comparison_rows
from edits.errors import InputError
from smt.folder import read_manifest


@require_http_methods(["GET", "POST"])
def models(request: HttpRequest) -> HttpResponse:
    signed_in_admin(request)
    form = ArchiveForm(request.POST, request.FILES) if request.method == "POST" else ArchiveForm()
    if form.is_valid():
        try:
            version = archives.read_archive(form.cleaned_data["archive"], form.cleaned_data["archive"].name)
        except InputError as error:
            form.add_error("archive", str(error))
        else:
            start_preparing(version)
            return redirect("model", version.pk)
    versions = ModelVersion.objects.select_related("job").defer("job__log")
    page = Paginator(versions, 30).get_page(request.GET.get("page"))
    return render(request, "versions/models.html", {"form": form, "active": active_models(), "page": page})


@require_http_methods(["GET", "POST"])
def model_train(request: HttpRequest) -> HttpResponse:
    signed_in_admin(request)
    languages = trainable_languages()
    form = TrainingForm(request.POST or None, initial={"language": request.GET.get("language")}, languages=languages)
    if not form.is_valid():
        return render(request, "versions/train.html", {"form": form, "languages": languages})
    version = form.save()
    start_preparing(version)
    return redirect("model", version.pk)


def _version(request: HttpRequest, pk: int) -> ModelVersion:
    signed_in_admin(request)
    return get_object_or_404(ModelVersion.objects.select_related("job"), pk=pk)


@contextmanager
def _refusal_shown(request: HttpRequest) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        messages.error(request, str(error))


@require_GET
def model(request: HttpRequest, pk: int) -> HttpResponse:
    version = _version(request, pk)
    _folder, active_label = active_model(version.language) or (None, "")
    context = {
        "version": version,
        "is_active": active_label == str(version),
        "is_stale": active_label not in {str(version), version.comparison.get("rival", active_label)},
        "figures": comparison_rows(version),
        "page": Paginator(version.differences.all(), 20).get_page(request.GET.get("page")),
    }
    with suppress(InputError):  # it has no folder yet, or no longer
        context["manifest"] = read_manifest(version.folder)
    return render(request, "versions/model.html", context)


@require_POST
def model_activate(request: HttpRequest, pk: int) -> HttpResponse:
    version = _version(request, pk)
    with _refusal_shown(request):
        activation.activate(version, even_if_worse="even_if_worse" in request.POST)
        messages.success(request, _("%(model)s corrects new diaries from now on.") % {"model": version})
    return redirect("models")


@require_POST
def model_roll_back(request: HttpRequest, pk: int) -> HttpResponse:
    version = _version(request, pk)
    activation.roll_back(version)
    messages.success(request, _("%(model)s is rolled back.") % {"model": version})
    return redirect("models")


@require_POST
def model_compare(request: HttpRequest, pk: int) -> HttpResponse:
    version = _version(request, pk)
    if version.usable and not version.busy:
        start_preparing(version)
    return redirect("model", pk)


@require_GET
def model_export(request: HttpRequest, pk: int) -> HttpResponseBase:
    version = _version(request, pk)
    with _refusal_shown(request):
        activation.check_usable(version)
        stream = TemporaryFile()  # noqa: SIM115 (the response closes it)
        archives.write_archive(version, stream)
        stream.seek(0)
        return FileResponse(stream, as_attachment=True, filename=f"akapen-{version}.zip")
    return redirect("model", pk)


@require_POST
def model_delete(request: HttpRequest, pk: int) -> HttpResponse:
    version = _version(request, pk)
    deleted = _("%(model)s is deleted.") % {"model": version}
    with _refusal_shown(request):
        activation.delete_version(version)
        messages.success(request, deleted)
    return redirect("models")
