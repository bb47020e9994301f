"""Times the pages and a teacher's decisions over HTTP, at a school's size and at ten times that.

python -m benchmarks.pages
"""

import argparse
import os
import random
import re
import statistics
import tempfile
import time
from collections import defaultdict
from http.client import HTTPConnection
from urllib.parse import urlencode

import django

from tests.servers import Process, akapen, free_port, listening

DATA = tempfile.TemporaryDirectory(prefix="akapen-benchmark-")
os.environ.update(AKAPEN_DATA_DIR=DATA.name, DATABASE_URL="", DJANGO_SETTINGS_MODULE="gecsite.settings")
django.setup()

from django.core.management import call_command  # noqa: E402
from django.test import Client  # noqa: E402
from django.urls import reverse  # noqa: E402

from benchmarks.school import enrol  # noqa: E402
from corrections.models import Revision  # noqa: E402
from tests.factories import make_teacher  # noqa: E402

CSRF = "a" * 32


class Visitor:
    def __init__(self, user, port, timings):
        client = Client()
        client.force_login(user)
        self.headers = {"Cookie": f"sessionid={client.session.session_key}; csrftoken={CSRF}", "X-CSRFToken": CSRF}
        self.port, self.timings = port, timings

    def visit(self, label, url, **form):
        headers = self.headers | {"Content-Type": "application/x-www-form-urlencoded"}
        connection = HTTPConnection("127.0.0.1", self.port)
        started = time.perf_counter()
        connection.request("POST" if form else "GET", url, urlencode(form) or None, headers)
        response = connection.getresponse()
        body = response.read().decode()
        self.timings[label].append(1000 * (time.perf_counter() - started))
        connection.close()
        assert response.status == 200, (url, response.status)
        return body


def measure(teacher, port, rounds):
    timings = defaultdict(list)
    desk = Visitor(teacher, port, timings)
    waiting = list(Revision.objects.filter(stage=Revision.Stage.WAITING).values_list("pk", flat=True))
    for pk in random.Random(0).sample(waiting, rounds):
        diary = Revision.objects.get(pk=pk).diary
        for name in ["queue", "queue_same_edits", "queue_sent", "classes"]:
            desk.visit(name, reverse(name))
        for name in ["class_detail", "class_learners", "class_errors"]:
            desk.visit(name, reverse(name, args=[diary.course_id]))
        for name, member in [("assignment", diary.assignment_id), ("class_learner", diary.learner_id)]:
            desk.visit(name, reverse(name, args=[diary.course_id, member]))
        listed = re.findall(r'id="correction-(\d+)"', desk.visit("review", reverse("review", args=[pk])))
        step = {"page": "benchmark", "listed": ",".join(listed)}
        for each in listed:
            url = reverse("review_step", args=[pk, "decide"])
            desk.visit("decision", url, step=each, corrections=each, decision="accepted", **step)
        desk.visit("send", reverse("review_step", args=[pk, "send"]), step="send", **step)

        learner = Visitor(diary.learner, port, timings)
        for name, arguments in [("diaries", []), ("diary", [diary.pk]), ("progress", [diary.course_id])]:
            learner.visit(f"learner's {name}", reverse(name, args=arguments))
    return timings


def warm_percentile(times):
    return statistics.quantiles(times[1:], n=20, method="inclusive")[-1]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--learners", type=int, default=120)
    parser.add_argument("--diaries", type=int, default=30, help="of each learner")
    parser.add_argument("--waiting", type=int, default=1, help="of each learner's diaries that have no feedback yet")
    parser.add_argument("--rounds", type=int, default=40, help="diaries reviewed at each size")
    options = parser.parse_args()

    call_command("migrate", verbosity=0)
    teacher = make_teacher()
    port = free_port()
    results = []
    with Process(akapen("web", "--port", port, "--processes", 1)) as server:
        server.wait_until(lambda: listening(port))
        for newcomers in [options.learners, 9 * options.learners]:
            enrol(teacher, newcomers, options.diaries, options.waiting)
            results.append(measure(teacher, port, options.rounds))

    print(f"95th percentile in ms; one teacher, {options.diaries} diaries a learner, {options.waiting} waiting")
    print(f"{'learners':20}{options.learners:8}{10 * options.learners:8}   ratio   first visit")
    small, large = results
    for label in small:
        few, many = warm_percentile(small[label]), warm_percentile(large[label])
        print(f"{label:20}{few:8.0f}{many:8.0f}{many / few:8.1f}{small[label][0]:14.0f}")


if __name__ == "__main__":
    main()
