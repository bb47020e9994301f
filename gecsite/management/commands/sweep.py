import logging
import time
from itertools import count
from typing import Any

from django.conf import settings
from django.db import close_old_connections

from corrections.management.site import SiteCommand
from corrections.tasks import import_job_kinds, sweep

logger = logging.getLogger(__name__)

BEATS_BETWEEN_RUNS = {sweep.recover_jobs: 1, sweep.rescore_outdated: 12, sweep.clean_up: 12}


class Command(SiteCommand):
    help = "Keeps restarting lost jobs and clearing away what has expired. `start` runs this for you."

    def handle(self, **_: Any) -> None:
        import_job_kinds()
        for beat in count():
            for chore in [chore for chore, beats in BEATS_BETWEEN_RUNS.items() if beat % beats == 0]:
                close_old_connections()
                try:
                    chore()
                except Exception:  # the sweep matters most when something else is down
                    logger.exception("The sweep could not finish %s", chore.__name__)
            time.sleep(settings.HEARTBEAT_SECONDS)
