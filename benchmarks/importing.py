"""Imports a generated dump of the real one's size, while a signed-in admin loads pages and saves a form.

python -m benchmarks.importing [--entries N] [--postgres]
"""

import json
import os
import re
import time
from argparse import ArgumentParser
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path
from random import Random
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

import smt
from benchmarks.lang8_noise import typed
from benchmarks.timing import AKAPEN, Cost, timed
from edits.languages import get_language
from edits.marked import unmark
from tests.backends import Postgres
from tests.servers import Process, free_port, listening

LABELS = [("English", "Japanese", "en")] * 5 + [("Japanese", "English", "ja")] * 4 + [("Unknown", "Korean", "ja")]
UNREVIEWED = 0.2


def sentence_pool(code: str, random: Random) -> list[tuple[str, str]]:
    """Sentences and their lists of corrections as JSON, from the model-written diaries."""
    files = sorted((Path(smt.__file__).parent / "written" / code).glob("*.txt"))
    pairs = [unmark(line) for file in files for line in file.read_text().splitlines() if line and line[0] != "#"]
    pool = []
    for source, target in pairs[:2000]:
        count = random.choice([1, 1, 2] if source != target else [0, 0, 0, 1])
        versions = [
            typed(source, target, random.choice(pairs)[1], get_language(code), random, 0.3) for _ in range(count)
        ]
        pool.append((json.dumps(source, ensure_ascii=False), json.dumps([t for _, t in versions], ensure_ascii=False)))
    return pool


def write_dump(path: Path, entries: int) -> None:
    """Ten sentences to an entry on average, and one line in 5,000 cut short."""
    random = Random(0)
    pools = {code: sentence_pool(code, random) for code in ["en", "ja"]}
    with path.open("w", encoding="utf-8") as dump:
        for number in range(entries):
            learning, native, code = random.choice(LABELS)
            sentences, corrections = zip(*random.choices(pools[code], k=random.randint(2, 18)), strict=True)
            if random.random() < UNREVIEWED:
                corrections = ("[]",) * len(sentences)
            texts = f"[{','.join(sentences)}],[{','.join(corrections)}]"
            line = f'["{number}","{number // 5}","{learning}","{native}",{texts}]'
            dump.write((line[:40] if number % 5000 == 4999 else line) + "\n")


class Admin:
    def __init__(self, site: str, link: str) -> None:
        self.site = site
        self.browser = build_opener(HTTPCookieProcessor(), ProxyHandler({}))
        password = "a long benchmark phrase"
        self.post(link, username="admin", name="Admin", password1=password, password2=password)

    def get(self, path: str, form: bytes | None = None) -> str:
        with self.browser.open(self.site + path, form) as response:
            assert "sign-in" not in response.url, "Not signed in"
            return str(response.read().decode())

    def post(self, path: str, **fields: str) -> None:
        token = re.findall(r'name="csrfmiddlewaretoken" value="(\w+)"', self.get(path))[0]
        self.get(path, urlencode(fields | {"csrfmiddlewaretoken": token}).encode())

    def keep_visiting(self, importing: Future[Cost]) -> dict[str, list[float]]:
        """Seconds for each visit. Any error ends the benchmark."""
        visits = {"The corpus page": lambda: self.get("/corpus/"), "Saving a form": lambda: self.post("/account/")}
        seconds: dict[str, list[float]] = {name: [] for name in visits}
        while not importing.done():
            for name, visit in visits.items():
                started = time.perf_counter()
                visit()
                seconds[name].append(time.perf_counter() - started)
            time.sleep(2)
        return seconds


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--entries", type=int, default=580_000)
    parser.add_argument("--postgres", action="store_true", help="on a throwaway cluster, in place of SQLite")
    arguments = parser.parse_args()
    with ExitStack() as stack:
        folder = Path(stack.enter_context(TemporaryDirectory()))
        write_dump(folder / "dump.dat", arguments.entries)
        print(f"{arguments.entries:,} entries, {(folder / 'dump.dat').stat().st_size / 1e6:,.0f} MB", flush=True)
        database = stack.enter_context(Postgres()).url if arguments.postgres else ""
        os.environ |= {"AKAPEN_DATA_DIR": str(folder / "data"), "DATABASE_URL": database, "CELERY_BROKER_URL": ""}
        link = "/" + timed([*AKAPEN, "admin_link"]).output.strip().split("/", 3)[3]
        port = free_port()
        web = stack.enter_context(Process([*AKAPEN, "web", "--port", str(port), "--processes", "1"]))
        web.wait_until(lambda: listening(port))
        admin = Admin(f"http://127.0.0.1:{port}", link)
        importing = stack.enter_context(ThreadPoolExecutor()).submit(
            timed, [*AKAPEN, "import_lang8", str(folder / "dump.dat")]
        )
        visits = admin.keep_visiting(importing)
        print(*[line for line in importing.result().output.splitlines() if not line.startswith("Rejected")], sep="\n")
        print(f"Import: {importing.result()}")
        for name, seconds in visits.items():
            high = quantiles(seconds, n=20, method="inclusive")[-1]
            print(
                f"{name} meanwhile: {len(seconds)} times with no error, median {median(seconds):.2f} s, "
                f"95th percentile {high:.2f} s, slowest {max(seconds):.2f} s"
            )
        for path in ["/corpus/ja/", "/corpus/ja/search/?q=nowhere", "/status/"]:
            started = time.perf_counter()
            page = admin.get(path)
            print(f"{path} afterwards: {time.perf_counter() - started:.2f} s")
        print("Database:", re.findall(r"Database</dt><dd>(.*?)<", page)[0])


if __name__ == "__main__":
    main()
