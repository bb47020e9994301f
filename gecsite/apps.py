from importlib import import_module

from django.apps import AppConfig


class SiteConfig(AppConfig):
    name = "gecsite"

    def ready(self) -> None:
        import_module("gecsite.celery")  # from here on, tasks go to the site's broker
