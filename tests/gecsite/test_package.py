"""Installed, and run far from the checkout. The new environment borrows this one's dependencies."""

import sys
import sysconfig
import venv
from pathlib import Path
from subprocess import PIPE

import pytest

from tests.servers import ROOT, Process, Visitor, free_port, output, read_until, wait_for

OFFLINE = ["--quiet", "--no-index", "--no-build-isolation"]


def wheel(folder):
    output([sys.executable, "-m", "pip", "wheel", *OFFLINE, "--no-deps", "--wheel-dir", folder, ROOT])
    return next(folder.glob("akapen-*.whl"))


def git_url(folder):
    return f"git+{ROOT.as_uri()}"


@pytest.mark.parametrize("source", [wheel, git_url])
def test_the_installed_package_corrects_and_serves(source, tmp_path):
    home = tmp_path / "venv"
    venv.create(home, symlinks=True)
    packages = Path(sysconfig.get_path("purelib", vars={"base": home}))
    (packages / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    output([home / "bin/python", "-m", "pip", "install", *OFFLINE, source(tmp_path)], cwd=tmp_path)
    akapen, away = home / "bin/akapen", {"cwd": tmp_path, "env": {"AKAPEN_DATA_DIR": "data", "PYTHONPATH": ""}}

    assert output([akapen, "correct", "--lang", "ja"], input="私わ学生です。\n", **away) == "私は学生です。\n"
    assert (packages / "corrections/demo/ja.txt").exists()

    port = free_port()
    with Process([akapen, "start", "--port", str(port)], stdout=PIPE, text=True, **away) as site:
        read_until(site, "/link/")
        visitor = Visitor(f"http://127.0.0.1:{port}")
        wait_for(lambda: visitor.get("/health/").ok)
        assert "ログイン" in visitor.get("/sign-in/", headers={"Accept-Language": "ja"}).text
        assert visitor.get("/static/css/akapen.css").ok
