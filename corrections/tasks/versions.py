import time

from django.db import transaction

from corrections.models import Job, ModelVersion, Queue
from corrections.tasks.jobs import job_kind
from corrections.versions.activation import activate, active_version, erase, roll_back
from corrections.versions.archives import try_out
from corrections.versions.building import build_from_corpus
from corrections.versions.comparing import compare_with
from edits.errors import InputError
from smt.settings import Progress

REPORT_SECONDS = 0.5


def progress_of(job: Job) -> Progress:
    """The bar shows each step in turn."""
    last = 0.0

    def progress(step: str, done: int, total: int) -> None:
        nonlocal last
        if step != job.message or time.monotonic() > last + REPORT_SECONDS:
            last = time.monotonic()
            job.report(done / (total or 1), step)

    return progress


@job_kind(Queue.HEAVY)
def prepare_model(job: Job, version_id: int) -> None:
    """Does what the version still lacks: training it, or trying out an imported one; and then comparing it."""
    if not (version := ModelVersion.objects.filter(pk=version_id).first()):
        return
    ModelVersion.objects.filter(pk=version_id).update(job=job)
    if not version.ready and version.options:
        build_from_corpus(version, progress_of(job))
    elif not version.ready:
        job.report(0, "Trying it out")
        try_out(version)
    elif version.withdrawn:
        raise InputError(f"{version} learnt from text that a learner has since taken back.")
    compare_with(
        version, ModelVersion.objects.stacked(version.language).exclude(pk=version_id).first(), progress_of(job)
    )


def _stop_serving_withdrawn(job: Job, language: str) -> None:
    if (active := active_version(language)) and active.withdrawn:
        roll_back(active)


@job_kind(Queue.HEAVY, on_failure=_stop_serving_withdrawn)
def rebuild_model(job: Job, language: str) -> None:
    """Replaces an active version that holds withdrawn text: by its rebuild, or else by what was active before."""
    while (old := active_version(language)) and old.withdrawn:
        for unfinished in job.versions.filter(activated_at=None):
            erase(unfinished.folder)
            unfinished.delete()
        new = ModelVersion.objects.create(language=language, options=old.options, note=f"{old}, rebuilt", job=job)
        try:
            build_from_corpus(new, progress_of(job))
            compare_with(new, ModelVersion.objects.stacked(language).exclude(pk=old.pk).first(), progress_of(job))
            if active_version(language) == old:  # the admin may have chosen another meanwhile
                activate(new)
        except InputError as error:
            job.report(1, str(error))
            new.refresh_from_db()
            if not new.withdrawn:  # if it is, another learner has left, and it is worth another try
                roll_back(old)
                ModelVersion.objects.filter(pk=new.pk, ready=False).delete()


@transaction.atomic
def start_preparing(version: ModelVersion) -> None:
    version.job = prepare_model.enqueue(version_id=version.pk)
    version.save(update_fields=["job"])
