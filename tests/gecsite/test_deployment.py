import logging
import re
import subprocess
import sys
import tomllib
from importlib.metadata import packages_distributions

import grimp
from django.core.management import call_command
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from gecsite.logs import PrivateFormatter
from tests.servers import ROOT, Process, Visitor, akapen, free_port, listening, output


def test_djangos_deployment_checks_pass_behind_https(tmp_path):
    env = {"AKAPEN_DATA_DIR": str(tmp_path), "AKAPEN_URL": "https://diaries.example", "DJANGO_ALLOW_ASYNC_UNSAFE": ""}
    assert "no issues" in output(akapen("check", "--deploy", "--fail-level", "WARNING"), env)


def test_pages_allow_nothing_inline_and_nothing_from_elsewhere(client, db):
    policy = client.get("/sign-in/")["Content-Security-Policy"]
    assert "default-src 'self'" in policy
    assert set(re.findall(r"(?<=\w )[^;]+", policy)) == {"'self'", "'none'"}


def test_the_web_process_imports_no_model_library():
    script = "import sys, gecsite.wsgi, gecsite.urls; print({'torch', 'numba', 'transformers'} & sys.modules.keys())"
    assert output([sys.executable, "-c", script], {"DJANGO_SETTINGS_MODULE": "gecsite.settings"}, cwd=ROOT) == "set()\n"


def test_the_migrations_match_the_models(db, capsys):
    call_command("makemigrations", check=True, dry_run=True)
    assert "No changes" in capsys.readouterr().out


def test_the_log_holds_no_token():
    record = logging.makeLogRecord({"msg": f"Internal Server Error: /api/{'f' * 40}/v2/check"})
    assert PrivateFormatter().format(record) == "Internal Server Error: /api/…/v2/check"


def test_every_dependency_is_pinned_to_a_version_that_it_allows():
    pins = dict(re.findall(r"^(\S+)==(\S+)", (ROOT / "requirements.txt").read_text(), re.MULTILINE))
    for line in tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]:
        requirement = Requirement(line)
        assert pins[canonicalize_name(requirement.name)] in requirement.specifier


def test_everything_imported_is_a_declared_dependency():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())
    packages = project["tool"]["importlinter"]["root_packages"]
    graph = grimp.build_graph(*packages, include_external_packages=True, cache_dir=None)
    providers = packages_distributions()
    imported = {canonicalize_name(providers[name][0]) for name in graph.modules & providers.keys()}
    declared = {canonicalize_name(Requirement(line).name) for line in project["project"]["dependencies"]}
    assert "django" in imported
    assert imported - declared == set()


def test_the_manual_lists_every_command_and_setting():
    manual = (ROOT / "docs" / "commands.md").read_text()
    commands = {path.stem for path in ROOT.glob("[cg]*/management/commands/[a-z]*.py")}
    variables = set(re.findall(r'env\.\w+\("(\w+)"', (ROOT / "gecsite" / "settings.py").read_text()))
    assert {"start", "DATABASE_URL"} <= commands | variables
    assert {name for name in commands | variables if f"`{name}" not in manual} == set()


def test_behind_https_plain_requests_are_redirected_and_cookies_are_secure(tmp_path):
    port = free_port()
    env = {"AKAPEN_DATA_DIR": str(tmp_path), "AKAPEN_URL": "https://diaries.example"}
    with Process(akapen("web", "--port", port, "--processes", 1), env) as server:
        server.wait_until(lambda: listening(port))
        proxy = Visitor(f"http://127.0.0.1:{port}")
        proxy.headers["Host"] = "diaries.example"
        assert proxy.get("/sign-in/", allow_redirects=False).headers["Location"] == "https://diaries.example/sign-in/"
        assert proxy.get("/health/", allow_redirects=False).json() == {"database": True, "worker": False}
        page = proxy.get("/sign-in/", headers={"X-Forwarded-Proto": "https"}, allow_redirects=False)
        assert "Secure" in page.headers["Set-Cookie"]
        assert "max-age" in page.headers["Strict-Transport-Security"]


def test_a_wrong_time_zone_is_named_in_one_line(monkeypatch):
    monkeypatch.setenv("AKAPEN_TIME_ZONE", "Tokyo")
    result = subprocess.run([sys.executable, "-m", "gecsite", "check"], capture_output=True, text=True)
    assert result.returncode == 1
    assert result.stderr == "AKAPEN_TIME_ZONE: 'Tokyo' is not a time zone. Give a name such as Asia/Tokyo.\n"
