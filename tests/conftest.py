import os
import shutil
from contextlib import ExitStack
from urllib.parse import quote

import pytest
from axe_playwright_python.sync_playwright import Axe
from django.conf import settings
from django.db import connection
from django.test import Client
from hypothesis import settings as hypothesis_settings
from playwright.sync_api import expect, sync_playwright

from corrections.models import Job, Worker
from corrections.tasks.jobs import run_job
from tests.servers import Process, akapen, free_port, listening

hypothesis_settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis_settings.load_profile("seeded")
expect.set_options(timeout=15_000)


@pytest.fixture
def run_jobs(db):
    """Call it to run every waiting job in this process, as a worker would."""

    def run():
        while job := Job.objects.filter(state=Job.State.QUEUED, failures=0).order_by("pk").first():
            run_job(job.pk)

    return run


@pytest.fixture
def data_folder(settings, tmp_path):
    """An empty data folder, for a test that stores files in this process."""
    folder = tmp_path / "data"
    for name in ["MODELS_DIR", "REFITS_DIR", "MEDIA_ROOT"]:
        setattr(settings, name, folder / getattr(settings, name).name)
    settings.DATA_DIR = folder
    return folder


@pytest.fixture(scope="session")
def site_env(django_db_setup):
    """What puts another process on the tests' database, broker and data folder."""
    database = connection.settings_dict
    url = f"sqlite:///{database['NAME']}"
    if connection.vendor == "postgresql":
        login = f"{database['USER']}:{quote(database['PASSWORD'])}"
        url = f"postgres://{login}@{database['HOST']}:{database['PORT']}/{database['NAME']}"
    embedded = settings.CELERY_BROKER_URL.startswith("sqlite")
    return {
        "AKAPEN_DATA_DIR": str(settings.DATA_DIR),
        "AKAPEN_CHECK_SECONDS": "180",  # the first check loads the models
        "AKAPEN_HEARTBEAT_SECONDS": "2",
        "DATABASE_URL": url,
        "CELERY_BROKER_URL": "" if embedded else settings.CELERY_BROKER_URL,
    }


@pytest.fixture(scope="session")
def web_server(site_env):
    port = free_port()
    with Process(akapen("web", "--port", port, "--processes", 1), site_env) as server:
        server.wait_until(lambda: listening(port))
        yield f"http://127.0.0.1:{port}"


@pytest.fixture
def site(web_server, transactional_db):
    """The address of a real gunicorn that sees whatever the test stores."""
    return web_server


@pytest.fixture
def start_worker(site_env, transactional_db):
    with ExitStack() as workers:

        def start(workload="all"):
            process = workers.enter_context(Process(akapen("worker", workload, "--cold"), site_env))
            process.wait_until(Worker.objects.filter(name__contains=f"-{process.pid}@").exists)
            return process

        yield start


@pytest.fixture
def worker(start_worker):
    """A real Celery worker on every queue."""
    return start_worker()


@pytest.fixture(scope="session")
def browser():
    os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "true"  # Playwright's event loop shares the tests' thread
    chromium = os.environ.get("CHROMIUM") or shutil.which("chromium") or shutil.which("google-chrome")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def browser_errors():
    """Script, console and CSP errors, and requests to other sites. A test that expects some clears the list."""
    errors = []
    yield errors
    assert errors == []


@pytest.fixture
def open_page(browser, site, browser_errors):
    """`open_page(user, path, **context_options)` gives a page in a browser of that user's own."""
    contexts = []

    def open_as(user=None, path=None, **options):
        context = browser.new_context(base_url=site, **options)
        contexts.append(context)
        context.on("weberror", lambda event: browser_errors.append(str(event.error)))
        context.on("console", lambda message: message.type == "error" and browser_errors.append(message.text))
        context.on("request", lambda request: request.url.startswith(site) or browser_errors.append(request.url))
        if user:
            client = Client()
            client.force_login(user)
            context.add_cookies([{"name": "sessionid", "value": client.session.session_key, "url": site}])
        page = context.new_page()
        if path:
            page.goto(path)
        return page

    yield open_as
    for context in contexts:
        context.close()


@pytest.fixture(scope="session")
def check_accessibility():
    """Fails on any serious or critical violation that axe-core finds on a page."""
    axe = Axe()

    def check(page):
        # Preloading fetches the style sheets again, for rules that we do not run.
        violations = axe.run(page, options={"preload": False, "resultTypes": ["violations"]}).response["violations"]
        serious = [each for each in violations if each["impact"] in {"serious", "critical"}]
        assert [(each["id"], [node["html"] for node in each["nodes"]]) for each in serious] == [], page.url

    return check
