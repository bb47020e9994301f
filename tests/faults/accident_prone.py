"""`akapen`, with the models replaced by something that starts at once and goes wrong when a diary tells it to."""

import os
import re
import time

import django
from django.conf import settings

from gecsite.cli import main


def suggest(revision, language):
    if "Crash" in revision.text:
        os.kill(os.getpid(), 9)
    if "Raise" in revision.text:
        raise ValueError(revision.text)
    while "Wait" in revision.text and not (settings.DATA_DIR / f"go-{revision.pk}").exists():
        time.sleep(0.05)
    stamp = {"replacement": "", "error_type": "OTHER", "confidence": 0.9, "importance": 0.5, "scored_band": 1}
    return [
        Correction(start=match.start(), end=match.end(), corrector_version=str(os.getpid()), **stamp)
        for match in re.finditer("oops", revision.text)
    ]


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "gecsite.settings"
    django.setup()
    from corrections import engines
    from corrections.models import Correction

    engines.suggest = suggest
    main()
