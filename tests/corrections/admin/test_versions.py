import gzip
import io
import json
import zipfile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError
from django.urls import reverse

from corrections.models import ComparedSentence, Job, ModelVersion
from corrections.models.versions import active_model, languages_with_models
from corrections.tasks import versions as tasks
from corrections.versions.building import build_from_corpus
from edits.errors import InputError
from smt.folder import read_manifest, write_manifest
from smt.translator import Translator
from tests.dumps import dump_line
from tests.factories import accept_and_send, make_course, make_learner, make_revision

# French has no starter, so its models are small and quick to make.
THINGS = ["parc", "marché", "cinéma", "musée", "lycée", "café", "stade", "port", "lac", "zoo"]


@pytest.fixture(autouse=True)
def french_dump(command, tmp_path):
    sentences = [f"Je vais à le {thing}." for thing in THINGS]
    corrections = [[sentence.replace("à le", "au")] for sentence in sentences]
    (tmp_path / "dump").write_text("".join(dump_line(n, sentences, corrections, "French") for n in range(40)))
    command("import_lang8", tmp_path / "dump")


@pytest.fixture
def commit(django_capture_on_commit_callbacks):
    return lambda: django_capture_on_commit_callbacks(execute=True)


@pytest.fixture
def train(client, admin, run_jobs):
    def train(**fields):
        client.post(reverse("model_train"), {"language": "fr", "smt_only": "on", **fields})
        run_jobs()
        version = ModelVersion.objects.first()
        assert (version.job.state, version.job.error) == ("done", "")
        return version

    return train


def post(client, name, version, **fields):
    return client.post(reverse(name, args=[version.pk]), fields, follow=True)


def active():
    return (active_model("fr") or [None, None])[1]


def review(marked, writers=1, **fields):
    course = make_course(language="fr")
    learners = [make_learner(course, shares_writing=True, **fields) for _ in range(writers)]
    for learner in learners:
        accept_and_send(make_revision(course, marked, learner))
    return learners


def contents(version):
    return "".join(gzip.decompress(path.read_bytes()).decode() for path in version.folder.glob("*.gz")).lower()


def test_a_language_with_no_starter_gets_a_model_that_is_compared_and_not_activated(client, train):
    version = train(order="3", metric="none")
    manifest = read_manifest(version.folder)
    assert (manifest.settings["order"], manifest.settings["metric"]) == (3, None)
    assert "research and education" in manifest.data[0].licence
    assert manifest.data[0].lines + version.comparison["sentences"] == 400
    assert Translator.load(version.folder).translate("Je vais à le parc.") == "Je vais au parc."
    assert (version.verdict, active()) == ("better", None)
    assert version.comparison["ours"]["weighted_f0.5"]["value"] > version.comparison["theirs"]["weighted_f0.5"]["value"]
    assert "<ins>au</ins>" in client.get(reverse("model", args=[version.pk])).text


def test_rolling_back_retraces_the_activations(client, train, command):
    first, second = train(), train()
    post(client, "model_activate", first)
    command("models", "activate", second)
    assert (active(), "fr" in languages_with_models()) == (str(second), True)
    assert "roll it back first" in post(client, "model_delete", second).text
    post(client, "model_roll_back", second)
    post(client, "model_roll_back", second)  # a double click
    assert active() == str(first)
    assert command("models", "rollback", "fr") == "Active for fr: none\n"


def test_a_model_that_measures_worse_is_activated_only_when_insisted_on(client, train, command, tmp_path):
    good = train()
    post(client, "model_activate", good)
    (tmp_path / "other.tsv").write_text("Il fait beau.\tIl fait beau.\n")
    command("train", "--lang", "fr", "--pairs", tmp_path / "other.tsv", "--smt-only")
    poor = ModelVersion.objects.first()
    assert "worse: F0.5 0.000" in command("models", "compare", poor)
    with pytest.raises(CommandError, match="measured worse"):
        command("models", "activate", poor)
    post(client, "model_activate", poor)
    assert active() == str(good)
    post(client, "model_activate", poor, even_if_worse="")
    assert active() == str(poor)


def test_cancelled_training_leaves_no_folder_and_nothing_to_activate(client, admin, settings):
    version = ModelVersion.objects.create(language="fr", options={"smt_only": True})

    def cancel(progress, message):
        if message == "Aligning pairs":
            client.post(reverse("job_cancel", args=[Job.objects.last().pk]))

    with pytest.raises(InputError, match="cancelled"):
        tasks.prepare_model.run_here(cancel, version_id=version.pk)
    assert list(settings.MODELS_DIR.iterdir()) == []
    assert "is not ready" in post(client, "model_activate", version).text


def test_a_model_travels_as_an_archive_with_its_terms(client, train, run_jobs, command, tmp_path):
    original = train()
    archive = client.get(reverse("model_export", args=[original.pk])).getvalue()
    assert b"research and education" in zipfile.ZipFile(io.BytesIO(archive)).read("TERMS.txt")
    client.post(reverse("models"), {"archive": SimpleUploadedFile("model.zip", archive)})
    assert not ModelVersion.objects.first().ready
    run_jobs()
    command("models", "export", ModelVersion.objects.first(), tmp_path / "again.zip")
    assert "better" in command("models", "import", tmp_path / "again.zip")
    assert read_manifest(ModelVersion.objects.first().folder) == read_manifest(original.folder)


def test_archives_are_checked_before_use(client, train, run_jobs, settings):
    version = train()
    table = read_manifest(version.folder).tables[0]

    def uploaded(**changes):
        files = {path.name: path.read_bytes() for path in version.folder.iterdir()} | changes
        with zipfile.ZipFile(stream := io.BytesIO(), "w") as archive:
            for name, data in files.items():
                archive.writestr(f"folder/{name}", data)
        return client.post(reverse("models"), {"archive": SimpleUploadedFile("model.zip", stream.getvalue())}).text

    manifest = json.loads((version.folder / "manifest.json").read_text())
    assert "has changed" in uploaded(**{table: b"other"})
    assert "newer format" in uploaded(**{"manifest.json": json.dumps(manifest | {"format": 99})})
    assert "not a model archive" in client.post(reverse("models"), {"archive": SimpleUploadedFile("a", b"a")}).text
    assert list(settings.MODELS_DIR.iterdir()) == [version.folder]

    (version.folder / manifest["language_models"][0]).write_bytes(gzip.compress(b"nonsense"))
    write_manifest(version.folder, read_manifest(version.folder))
    uploaded(**{"../../../escaped": b"x"})
    run_jobs()
    broken = ModelVersion.objects.first()
    assert (broken.job.state, broken.job.failures, broken.ready) == ("failed", 1, False)
    assert not list(settings.MODELS_DIR.parent.rglob("escaped"))


def test_a_word_enters_a_model_only_once_three_learners_have_used_it(train):
    review("Mon ami [zorglube→Zorglub] [es→est] là.", writers=2)
    review("Mon [chin→chien] [es→est] là.", writers=4)
    learnt = contents(train())
    assert "chien" in learnt
    assert "zorglub" not in learnt


@pytest.mark.parametrize("leave", ["opt out", "delete the account", "delete the diary"])
def test_withdrawing_rebuilds_the_active_model_and_retires_the_others(client, train, run_jobs, commit, leave):
    untouched = train()
    learner, *_ = review("Mon [chin→chien] est là.", id=9001) + review("Mon [chin→chien] est là.", id=9002)
    review("Mon [chin→chien] est là.", id=9003)
    older, current = train(), train()
    for version in [untouched, older, current]:
        post(client, "model_activate", version)
    assert "chien" in contents(current)

    with commit():
        if leave == "opt out":
            learner.shares_writing = False
            learner.save()
        else:
            (learner if leave == "delete the account" else learner.diaries.get()).delete()
    assert not older.folder.exists()
    assert "taken back" in post(client, "model_activate", older, even_if_worse="").text
    assert "taken back" in client.get(reverse("model_export", args=[current.pk]), follow=True).text
    assert active() == str(current)

    with commit():
        run_jobs()
    rebuilt = ModelVersion.objects.first()
    assert active() == str(rebuilt) != str(current)
    assert "chien" not in contents(rebuilt)
    assert not current.folder.exists()
    post(client, "model_roll_back", rebuilt)
    assert active() == str(untouched)


def test_a_withdrawn_model_stops_serving_even_if_nothing_is_left_to_rebuild_from(client, train, run_jobs, command):
    [learner] = review("Mon [chin→chien] est là.", id=9001)
    post(client, "model_activate", train())
    command("corpus", "remove", Job.objects.get(kind="import_corpus").arguments["import_id"])
    learner.delete()
    run_jobs()
    assert active() is None


def test_a_withdrawal_during_training_is_not_missed(commit):
    [learner] = review("Mon [chin→chien] est là.", id=9001)
    version = ModelVersion.objects.create(language="fr", options={"smt_only": True})

    def leave(step, done, total):
        if step == "Aligning pairs" and learner.pk:
            with commit():
                learner.delete()

    with pytest.raises(InputError, match="took their text back"):
        build_from_corpus(version, leave)
    assert not version.folder.exists()


def test_a_held_out_learners_sentences_leave_the_comparison_when_they_opt_out(train):
    [learner] = review("Je vais [à le→au] parc en secret.", id=9000)
    version = train()
    assert ComparedSentence.objects.filter(source__contains="secret").exists()
    learner.shares_writing = False
    learner.save()
    version.refresh_from_db()
    assert not ComparedSentence.objects.filter(source__contains="secret").exists()
    assert version.usable
