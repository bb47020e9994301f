from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET, require_POST

from corrections.access import signed_in_admin
from corrections.models import Job, Queue, Worker
from corrections.status import CANCELLABLE, acceptance, backlogs, disk_use
from corrections.tasks.jobs import retry
from corrections.versions.overview import active_models


@require_GET
def status(request: HttpRequest) -> HttpResponse:
    signed_in_admin(request)
    workers = list(Worker.objects.alive().order_by("name"))
    jobs = Job.objects.defer("log").order_by("-pk")
    context = {
        "workers": workers,
        "backlogs": backlogs(workers),
        "heavy": jobs.filter(queue=Queue.HEAVY, state__in=Job.UNFINISHED)[:20],
        "page": Paginator(jobs.filter(state=Job.State.FAILED), 20).get_page(request.GET.get("page")),
        "active": active_models(),
        "disk": disk_use(),
        "acceptance": acceptance(),
    }
    return render(request, "status/status.html", context)


def _job(request: HttpRequest, pk: int) -> Job:
    signed_in_admin(request)
    return get_object_or_404(Job, pk=pk)


def _back_to_subject(job: Job) -> HttpResponse:
    if imported := job.imports.first():
        return redirect("corpus_import", imported.pk)
    version = job.versions.first()
    return redirect("model", version.pk) if version else redirect("status")


@require_POST
def job_retry(request: HttpRequest, pk: int) -> HttpResponse:
    job = _job(request, pk)
    retry(job)
    return _back_to_subject(job)


@require_POST
def job_cancel(request: HttpRequest, pk: int) -> HttpResponse:
    job = _job(request, pk)
    if job.kind in CANCELLABLE:
        job.cancel()
    return _back_to_subject(job)


@require_POST
def jobs_retry(request: HttpRequest) -> HttpResponse:
    signed_in_admin(request)
    for job in Job.objects.filter(state=Job.State.FAILED).defer("log"):
        retry(job)
    messages.success(request, _("The failed jobs are waiting for a worker again."))
    return redirect("status")
