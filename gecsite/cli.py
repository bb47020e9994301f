"""The `akapen` entry point."""

import gc
import os
import sys

from django.core.management import execute_from_command_line, load_command_class

# These touch no model of Django's, so they start without loading the site.
LIBRARY_COMMANDS = {"build_starter", "correct", "download_models", "evaluate", "experiment", "importance"}


def main() -> None:
    gc.set_threshold(50_000)  # loading models makes millions of lasting objects, which the default keeps searching
    os.environ["DJANGO_SETTINGS_MODULE"] = "gecsite.settings"
    for stream in [sys.stdout, sys.stderr]:
        stream.reconfigure(encoding="utf-8", errors="backslashreplace")  # type: ignore[union-attr]
    if sys.argv[1:] and sys.argv[1] in LIBRARY_COMMANDS:
        load_command_class("corrections", sys.argv[1]).run_from_argv(sys.argv)
    else:
        execute_from_command_line(sys.argv)
