import logging
import os
import signal
import socket
import sys
import warnings
from argparse import ArgumentParser
from functools import partial
from typing import Any

from celery.exceptions import SecurityWarning

from corrections import engines
from corrections.management.site import SiteCommand
from corrections.models import Course, Job, Queue, Worker
from corrections.tasks import import_job_kinds
from corrections.tasks.heartbeat import beating
from edits.languages import get_language
from gecsite.celery import app

logger = logging.getLogger(__name__)

WORKLOADS = {"diaries": [Queue.DIARIES, Queue.QUICK], "heavy": [Queue.HEAVY], "all": list(Queue)}


class Command(SiteCommand):
    help = "Runs a Celery worker, one job at a time. `start` runs these for you."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("workload", choices=WORKLOADS, help="heavy is imports, training and rescoring")
        parser.add_argument("--cold", action="store_true", help="load no model until a job needs it")

    def handle(self, *, workload: str, cold: bool, **_: Any) -> None:
        import_job_kinds()
        warnings.simplefilter("ignore", SecurityWarning)  # about running as root; messages are JSON, never pickles
        name = f"{workload}-{os.getpid()}@{socket.gethostname()}"
        queues = [str(queue) for queue in WORKLOADS[workload]]
        beat = partial(Worker.beat, name, queues)
        signal.signal(signal.SIGTERM, lambda *_: sys.exit())  # until Celery takes over, so that it still signs off
        try:
            beat()
            with beating(beat):
                if Queue.DIARIES in queues and not cold:
                    warm_up()
                # The solo pool keeps models in this one process, and lets training start processes of its own.
                app.Worker(
                    hostname=name,
                    queues=queues,
                    pool_cls="solo",
                    concurrency=1,
                    quiet=True,
                    without_gossip=True,
                    without_heartbeat=True,
                    without_mingle=True,
                ).start()
        finally:
            Worker.objects.filter(name=name).delete()


def warm_up() -> None:
    """Loads the models before the first diary comes, but keeps none waiting."""
    taught = set(Course.objects.filter(archived=False).values_list("language", flat=True))
    for code in sorted(taught or {"en", "ja"}):
        if Job.objects.filter(state=Job.State.QUEUED).exclude(queue=Queue.HEAVY).exists():
            return
        try:
            engines.warm_up(get_language(code))
        except Exception:  # the jobs that need these models will fail where users can see it
            logger.exception("The models for %s could not be loaded", code)
