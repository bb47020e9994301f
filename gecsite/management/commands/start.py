import os
import socket
import time
from argparse import ArgumentParser
from subprocess import Popen
from typing import Any

import psutil
from django.conf import settings

from corrections.demo import add_demo
from corrections.management.site import SiteCommand
from corrections.models import OneTimeLink, Queue, Role, User
from edits.errors import InputError
from gecsite.celery import app
from gecsite.management.commands.web import add_address_arguments, address
from gecsite.supervisor import Service, Supervisor

LOOPBACK = {"127.0.0.1", "localhost", "::1"}
MOST_THREADS = 4  # a diary is too small to share among more


class Command(SiteCommand):
    help = "Runs the site, its workers and the sweep until Ctrl-C."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add_address_arguments(parser)
        parser.add_argument("--demo", action="store_true", help="add a class in each language, and print its sign-ins")
        parser.add_argument("--workers", type=int, choices=range(1, 65), metavar="N", default=1, help="for diaries")

    def handle(self, *, host: str, port: int, demo: bool, workers: int, **_: Any) -> None:
        check_free(host, port)
        declare_queues()
        sign_ins = add_demo() if demo else []
        with Supervisor() as supervisor:
            # Phones reach an opened site by whatever name or number the network has for this machine.
            hosts = {} if host in LOOPBACK or "AKAPEN_URL" in os.environ else {"AKAPEN_HOSTS": "*"}
            web = supervisor.start(Service(["web", f"--host={host}", f"--port={port}"], environment=hosts))
            supervisor.start(Service(["sweep"]))
            if Service(["download_models"]).spawn().wait():
                self.stderr.write("Diaries are kept, and teachers can review them, but no suggestions will be made.")
            # Pages come before diaries, and diaries before imports and training. One core is left for the pages.
            spare_cores = (psutil.cpu_count(logical=False) or 1) - 1
            threads = {"OMP_NUM_THREADS": str(min(max(1, spare_cores // workers), MOST_THREADS))}
            for _worker in range(workers):
                supervisor.start(Service(["worker", "diaries"], niceness=5, environment=threads))
            supervisor.start(Service(["worker", "heavy"], niceness=15, environment={"OMP_WAIT_POLICY": "PASSIVE"}))
            wait_for_web(web, host, port)
            self.greet(site_urls(host, port), sign_ins)
            supervisor.watch()

    def greet(self, urls: list[str], sign_ins: list[str]) -> None:
        lines = [f"Akapen is running at {' and '.join(urls)}", f"Its data is in {settings.DATA_DIR}. Ctrl-C stops it."]
        if not User.objects.filter(role=Role.ADMIN).exists():
            lines += ["", "Open this link to make the admin account. It works once:", urls[0] + OneTimeLink.set_up()]
        if sign_ins:
            lines += ["", "Demo sign-ins (username, password):", *sign_ins]
        self.stdout.write("\n".join(["", *lines, "", ""]))
        self.stdout.flush()


def check_free(host: str, port: int) -> None:
    try:
        socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET).close()
    except (OSError, OverflowError) as error:
        reason = str(error).partition(" (while")[0].rstrip(".")
        raise InputError(f"Cannot listen on {address(host, port)}: {reason}. Try another --port or --host.") from error


def declare_queues() -> None:
    """Before the processes start, which would race to make the embedded broker's tables."""
    if settings.CELERY_BROKER_URL.startswith("sqlite"):
        with app.connection_for_write() as connection:
            for queue in Queue:
                connection.default_channel.queue_declare(str(queue))


def wait_for_web(web: Popen[bytes], host: str, port: int) -> None:
    while web.poll() is None:
        try:
            return socket.create_connection(({"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host), port)).close()
        except ConnectionError:
            time.sleep(0.1)
    raise InputError("The web server did not start: see the messages above.")


def site_urls(host: str, port: int) -> list[str]:
    if "AKAPEN_URL" in os.environ:
        return [settings.SITE_URL]
    hosts = [host]
    if host in {"0.0.0.0", "::"}:
        interfaces = psutil.net_if_addrs().values()
        hosts = [each.address for interface in interfaces for each in interface if each.family == socket.AF_INET]
    return [f"http://{address(each, port)}" for each in hosts]
