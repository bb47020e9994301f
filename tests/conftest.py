import pytest


@pytest.fixture
def run_jobs(db):
    """Call it to run every waiting job in this process, as a worker would."""
    from corrections.models import Job
    from corrections.tasks.jobs import run_job

    def run():
        while job := Job.objects.filter(state=Job.State.QUEUED, failures=0).order_by("pk").first():
            run_job(job.pk)

    return run
