"""A deadline: learners behind one address sign in and submit within a minute, while three teachers review.

python -m benchmarks.rush --workers 1
"""

import argparse
import os
import random
import re
import statistics
import tempfile
import threading
import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from subprocess import PIPE

import django
import psutil

from tests.servers import ROOT, Process, Visitor, akapen, free_port, read_until, wait_for

DATA = tempfile.TemporaryDirectory(prefix="akapen-benchmark-")
os.environ.update(AKAPEN_DATA_DIR=DATA.name, DATABASE_URL="", DJANGO_SETTINGS_MODULE="gecsite.settings")
django.setup()

from django.contrib.auth.hashers import make_password  # noqa: E402
from django.urls import resolve, reverse  # noqa: E402

from corrections.models import Job, Revision, User  # noqa: E402
from corrections.storage.upgrade import prepare_database  # noqa: E402
from edits.marked import unmark  # noqa: E402
from tests.factories import make_course, make_learner  # noqa: E402

PASSWORD = "plum blossom 42"
LANGUAGES = ["en", "ja", "en"]  # of the three classes
SENTENCES_IN_A_DIARY = 10
timings = defaultdict(list)


def diaries(language):
    """Different diaries of model-written sentences with errors in them."""
    files = sorted((ROOT / "smt/written" / language).glob("*.txt"))
    lines = [unmark(line)[0] for file in files for line in file.read_text().splitlines() if line and line[0] != "#"]
    starts = range(0, len(lines) - SENTENCES_IN_A_DIARY, SENTENCES_IN_A_DIARY)
    for start in random.Random(0).sample(starts, len(starts)):
        yield (" " if language == "en" else "").join(lines[start : start + SENTENCES_IN_A_DIARY])


def sign_in(site, user):
    def record(response, **_):
        response.raise_for_status()
        page = resolve(response.request.path_url.partition("?")[0]).url_name
        timings[f"{response.request.method} {page}"].append(1000 * response.elapsed.total_seconds())

    visitor = Visitor(site)
    visitor.headers["Connection"] = "close"
    visitor.hooks["response"].append(record)
    assert "Sign out" in visitor.submit(reverse("sign_in"), username=user.username, password=PASSWORD).text
    return visitor


def hand_in(site, learner, course, text, delay=0):
    time.sleep(delay)
    visitor = sign_in(site, learner)
    page = visitor.submit(reverse("write", args=["class", course.pk]), text=text)
    assert 'id="state"' in page.text
    return visitor, resolve(page.request.path_url).kwargs["pk"]


def hand_in_and_watch(*arguments):
    """The page goes on asking for the diary's state, as it would if it were left open for ten seconds."""
    visitor, diary = hand_in(*arguments)
    for _ in range(3):
        time.sleep(3)
        visitor.get(reverse("diary_state", args=[diary, 1]))


def review(site, teacher, over):
    """Decides an edit a second."""
    visitor = sign_in(site, teacher)
    ready = Revision.objects.filter(diary__course__teachers=teacher, stage="waiting", job__state="done")
    while not over.wait(1):
        visitor.get(reverse("queue"))
        if revision := ready.first():
            listed = re.findall(r'id="correction-(\d+)"', visitor.get(reverse("review", args=[revision.pk])).text)
            form = {"page": "rush", "listed": ",".join(listed), "decision": "accepted"}
            for each in listed:
                over.wait(1)
                url = reverse("review_step", args=[revision.pk, "decide"])
                visitor.post(url, data=form | {"step": each, "corrections": each})
            visitor.post(reverse("review_step", args=[revision.pk, "send"]), data=form | {"step": "send"})


def wait_until_corrected():
    unfinished = Job.objects.filter(state__in=Job.UNFINISHED)
    wait_for(lambda: not unfinished.exists(), seconds=1800)


def workers_of(server):
    return [child for child in psutil.Process(server.pid).children() if "diaries" in child.cmdline()]


def cpu_seconds(processes):
    return sum(process.cpu_times().user + process.cpu_times().system for process in processes)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--workers", type=int, default=1)
    parser.add_argument("--learners", type=int, default=120)
    parser.add_argument("--seconds", type=float, default=60)
    options = parser.parse_args()

    prepare_database()
    courses = [make_course(language=language) for language in LANGUAGES]
    texts = {language: diaries(language) for language in LANGUAGES}
    seats = [courses[number % len(courses)] for number in range(options.learners)]
    learners = [(make_learner(course), course, next(texts[course.language])) for course in seats]
    User.objects.update(password=make_password(PASSWORD))

    port = free_port()
    site = f"http://127.0.0.1:{port}"
    with Process(akapen("start", "--port", port, "--workers", options.workers), stdout=PIPE, text=True) as server:
        read_until(server, "/link/")
        workers = workers_of(server)
        wait_for(lambda: all(worker.cpu_percent(2) < 10 for worker in workers))  # they have loaded their models
        for learner, course, _ in learners[:2] * 3:
            started = time.monotonic()
            hand_in(site, learner, course, next(texts[course.language]))
            wait_until_corrected()
            timings[f"(alone: sign-in to list, {course.language})"].append(1000 * (time.monotonic() - started))

        chance, over = random.Random(0), threading.Event()
        cpu_before = cpu_seconds(workers)
        with ThreadPoolExecutor(options.learners + len(courses)) as pool:
            teachers = [pool.submit(review, site, course.teachers.get(), over) for course in courses]
            rush = [
                pool.submit(hand_in_and_watch, site, *each, chance.uniform(0, options.seconds)) for each in learners
            ]
            try:
                errors = [future.exception() for future in rush]
                wait_until_corrected()
            finally:
                over.set()
        errors = [error for error in [*errors, *(future.exception() for future in teachers)] if error]
        report(options, errors, cpu_seconds(workers) - cpu_before, max(each.memory_info().rss for each in workers))


def report(options, errors, cpu, memory):
    print(f"{'ms':36}{'count':>6}{'median':>8}{'p95':>8}")
    pages = [time for label, times in timings.items() if label[0] != "(" for time in times]
    for label, times in [*sorted(timings.items()), ("every page", pages)]:
        slow = sorted(times)[int(0.95 * len(times))]
        print(f"{label:36}{len(times):6}{statistics.median(times):8.0f}{slow:8.0f}")
    jobs = list(Job.objects.filter(kind="correct_revision").order_by("-pk")[: options.learners])
    first, last = min(job.created for job in jobs), max(job.touched for job in jobs)
    longest = max(job.touched - job.created for job in jobs)
    print(f"Errors: {len(errors)} {errors[:3]}; jobs that failed or were retried: {sum(job.run > 1 for job in jobs)}")
    print(f"Last list ready {(last - first).total_seconds():.0f} s after the first submission")
    print(f"Longest wait for a list: {longest.total_seconds():.1f} s")
    print(f"A diary takes {cpu / len(jobs):.2f} CPU seconds; a worker holds {memory / 2**30:.1f} GB")
    for school in [1000, 100_000]:
        print(f"{school} diaries within 15 minutes need {-(-school * cpu / len(jobs) // 900):.0f} one-core workers")


if __name__ == "__main__":
    main()
