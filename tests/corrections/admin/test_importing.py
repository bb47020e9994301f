import gzip
import io
import json
import sqlite3
import zipfile
from contextlib import closing

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError
from django.urls import reverse

from corrections.corpus import importing, search
from corrections.corpus.rules import RULES
from corrections.corpus.stored import whole_tally
from corrections.models import CorpusEntry, CorpusImport, Job
from corrections.tasks.corpus import import_corpus
from edits.corpora import cleaning
from edits.errors import InputError
from tests.dumps import SAMPLE, dump_line, house_style_dump
from tests.servers import Process, akapen


def upload(client, data, name="sample.dat", **fields):
    return client.post(reverse("corpus"), {"file": SimpleUploadedFile(name, data), **fields}, follow=True)


@pytest.mark.parametrize("code", ["ja", "en"])
def test_the_sample_comes_out_as_its_listed_pairs_however_often_it_goes_in(command, code):
    report = command("import_lang8", SAMPLE)
    assert "line 9: Not valid JSON" in report
    assert "line 10: Not a list of 6 fields" in report
    exported = command("export_corpus", "--lang", code)
    changed = [line for line in exported.splitlines() if len(set(line.split("\t"))) == 2]
    assert sorted(changed) == sorted(SAMPLE.with_name(f"sample-{code}.tsv").read_text().splitlines())
    assert "0 entries added, 8 already stored" in command("import_lang8", SAMPLE)
    assert command("export_corpus", "--lang", code) == exported


def test_an_unreviewed_entry_is_counted_and_never_exported(command, tmp_path):
    (tmp_path / "dump").write_text(dump_line(1, ["私わ学生です。", "元気です。"], [[], [None]]))
    assert "2 sentences (2 unreviewed)" in command("import_lang8", tmp_path / "dump")
    assert command("export_corpus", "--lang", "ja") == ""


def test_annotated_exports_carry_edits_and_terms(command):
    command("import_lang8", SAMPLE, "--licence", "For our school only")
    first = json.loads(command("export_corpus", "--lang", "en", "--format", "jsonl").splitlines()[0])
    assert [(edit["start"], edit["end"], edit["replacement"]) for edit in first["edits"]] == [
        (4, 8, "has"),
        (13, 16, "cats"),
    ]
    assert first["licence"] == "For our school only"
    blocks = command("export_corpus", "--lang", "ja", "--format", "m2").split("\n\n")
    [two_correctors] = [block for block in blocks if block.startswith("S 駅")]
    assert [line.split("|||")[2::3] for line in two_correctors.splitlines()[1:]] == [["に", "0"], ["と", "1"]]


@pytest.mark.parametrize("arguments", [["missing.dat"], [__file__], [SAMPLE, "--lang", "xx"]])
def test_a_refused_file_leaves_no_trace(command, arguments):
    with pytest.raises(CommandError):
        command("import_lang8", *arguments)
    assert not CorpusImport.objects.exists()


def test_a_file_name_in_another_encoding_is_refused_by_name(command, tmp_path):
    path = tmp_path / "日記.dat".encode("cp932").decode(errors="surrogateescape")
    path.write_bytes(SAMPLE.read_bytes())
    with pytest.raises(CommandError, match="rename the file"):
        command("import_lang8", path)


def test_a_killed_import_resumes_and_counts_everything_once(tmp_path):
    path, total = tmp_path / "dump", 6000
    lines = [
        dump_line(n, ["私わ学生です。"] * 5, [["私は学生です。"]] * 5) if n % 1000 else "cut\n" for n in range(total)
    ]
    path.write_text("".join(lines))
    env = {"AKAPEN_DATA_DIR": str(tmp_path)}

    def stored():
        try:
            with closing(sqlite3.connect(f"file:{tmp_path}/akapen.sqlite3?mode=ro", uri=True)) as database:
                return database.execute("SELECT count(*) FROM corrections_corpusentry").fetchone()[0]
        except sqlite3.OperationalError:
            return 0

    with Process(akapen("import_lang8", path), env) as first:
        first.wait_until(stored)
    with Process(akapen("import_lang8", path), env, stdout=-1, stderr=-1, text=True) as second:
        report, log = second.communicate()
    assert "Resuming import 1" in log
    assert "5,994 entries added, 0 already stored, 6 lines rejected" in report
    assert "29,970 changed" in report
    assert report.count("Rejected") == 6


def test_cancelling_keeps_what_was_read_and_resuming_finishes(client, admin, run_jobs, tmp_path, monkeypatch):
    monkeypatch.setattr(importing, "BATCH", 100)
    imported = CorpusImport.objects.create(name="dump", path=house_style_dump(tmp_path / "dump"))

    def cancel_part_way(progress, message):
        if CorpusEntry.objects.count() == 100:
            client.post(reverse("job_cancel", args=[Job.objects.get().pk]))

    with pytest.raises(InputError, match="cancelled"):
        import_corpus.run_here(cancel_part_way, import_id=imported.pk)
    assert CorpusEntry.objects.count() == 200
    client.post(reverse("job_retry", args=[Job.objects.get().pk]))
    run_jobs()
    imported.refresh_from_db()
    assert (imported.stage, imported.added, imported.duplicates) == ("complete", 400, 0)
    assert whole_tally().languages["ja"].changed == 400


def test_an_upload_waits_for_a_worker_and_is_deleted_once_read(client, admin, run_jobs, settings):
    assert "No worker is running" in upload(client, gzip.compress(SAMPLE.read_bytes())).text
    run_jobs()
    imported = CorpusImport.objects.get()
    assert (imported.added, imported.licence) == (7, importing.LANG8_TERMS)
    assert "途中で切れた" in client.get(reverse("corpus_import", args=[imported.pk])).text
    assert b"line 10" in client.get(reverse("import_report", args=[imported.pk])).getvalue()
    assert "Expected a Lang-8 dump" in upload(client, b"%PDF-1.4", "paper.pdf").text
    assert not list((settings.MEDIA_ROOT / "corpus").iterdir())


def test_a_removed_import_leaves_the_corpus_at_once(client, admin, command, run_jobs, tmp_path):
    command("import_lang8", house_style_dump(tmp_path / "dump", entries=2))
    command("import_lang8", SAMPLE)
    client.post(reverse("import_remove", args=[CorpusImport.objects.get(name="sample.dat").pk]))
    assert len(command("export_corpus", "--lang", "ja").splitlines()) == 2
    run_jobs()
    assert CorpusEntry.objects.count() == 2
    command("corpus", "remove", CorpusImport.objects.get().pk)
    assert command("corpus", "list") == "Nothing has been imported.\n"
    assert (tmp_path / "dump").exists()


def test_cleaning_again_applies_todays_rules_to_the_raw_text(command, monkeypatch):
    with monkeypatch.context() as older:
        older.setattr(cleaning, "without_remarks", lambda source, target, rules: target)
        command("import_lang8", SAMPLE)
    assert "GOOD" in command("export_corpus", "--lang", "ja")
    command("corpus", "clean", CorpusImport.objects.get().pk)
    assert "GOOD" not in command("export_corpus", "--lang", "ja")
    assert whole_tally().languages["ja"].rules["praise"] == 1


def test_the_corpus_pages(client, admin, command):
    command("import_lang8", SAMPLE)
    assert set(RULES) == {*cleaning.REPAIRS, *cleaning.DROPS}
    page = client.get(reverse("corpus_language", args=["ja"]))
    assert [page.context["heat"][deleted][inserted][0] for deleted, inserted in [(0, 0), (1, 0), (1, 1)]] == [3, 1, 2]
    assert "形容詞のあとに" in page.text
    download = client.get(reverse("corpus_export", args=["ja", "tsv"])).getvalue()
    with zipfile.ZipFile(io.BytesIO(download)) as archive:
        assert b"research and education" in archive.read("TERMS.txt")
        assert archive.read("corpus-ja.tsv").decode() == command("export_corpus", "--lang", "ja")


def test_pages_name_any_language(client, admin, command, tmp_path):
    (tmp_path / "dump").write_text(
        dump_line(1, ["Aloha oe."], [["Aloha ʻoe."]], "Hawaiian") + dump_line(2, ["x"], [[]], "?")
    )
    command("import_lang8", tmp_path / "dump")
    assert "Hawaiian" in client.get(reverse("corpus")).text
    assert "Unknown language" in client.get(reverse("corpus_language", args=["und"])).text


def test_search(client, admin, command, tmp_path, monkeypatch):
    command("import_lang8", SAMPLE)
    command("import_lang8", house_style_dump(tmp_path / "dump", entries=70))
    assert [hit.example.target for hit in search.search("en", "CATS").hits] == ["She has two cats."]
    assert [hit.entry.line for hit in search.search("ja", rule="praise").hits] == [4]
    assert search.search("ja", "markup").hits == search.search("ja", "%").hits == []
    monkeypatch.setattr(search, "WINDOW", 50)
    lines, after = [], 0
    while after is not None:
        results = client.get(reverse("corpus_search", args=["ja"]), {"q": "珈琲", "after": after}).context["results"]
        lines, after = lines + [hit.entry.line for hit in results.hits], results.resume_after
    assert lines == list(range(1, 71))
