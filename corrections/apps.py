from importlib import import_module

from django.apps import AppConfig


class CorrectionsConfig(AppConfig):
    name = "corrections"

    def ready(self) -> None:
        import_module("corrections.versions.withdrawal")  # connects its signals
