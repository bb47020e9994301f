import gc
import os
from argparse import ArgumentParser
from typing import Any

from django.db import connections
from django.urls import reverse
from gunicorn.app.base import BaseApplication

from corrections.management.site import SiteCommand
from gecsite.celery import app
from gecsite.wsgi import application


def add_address_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 opens the site to the local network")
    parser.add_argument("--port", type=int, default=8000)


def address(host: str, port: int) -> str:
    return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"


class Server(BaseApplication):  # type: ignore[misc]
    def __init__(self, **options: object) -> None:
        self.options = options
        super().__init__()

    def load_config(self) -> None:
        for name, value in self.options.items():
            self.cfg.set(name, value)

    def load(self) -> object:
        return application


class Command(SiteCommand):
    help = "Serves the pages with gunicorn. `start` runs this for you."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add_address_arguments(parser)
        parser.add_argument("--processes", type=int, default=min(os.cpu_count() or 1, 4))

    def handle(self, *, host: str, port: int, processes: int, **_: Any) -> None:
        # Import the views and the broker's client before forking, so that no visitor waits for them.
        reverse("home")
        app.connection_for_write().get_transport_cls()
        connections.close_all()
        gc.freeze()  # or each child copies these objects when it first collects garbage
        Server(
            bind=address(host, port),
            workers=processes,
            threads=8,
            loglevel="warning",
            graceful_timeout=10,
            control_socket_disable=True,
        ).run()
