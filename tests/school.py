"""A very small school in which something of every kind has happened."""

from types import SimpleNamespace

from django.conf import settings

from corrections.models import ApiToken, CorpusImport, Diary, Draft, ModelVersion, OneTimeLink, Role, Uptake
from corrections.tasks.corpus import import_corpus
from corrections.tasks.diaries import submit
from corrections.versions.activation import activate
from corrections.versions.commands import train_and_register
from edits.files import Pair
from smt.settings import Settings, TrainingData
from tests.factories import accept_and_send, make_assignment, make_course, make_learner, make_revision, make_user

PASSWORD = "plum blossom 42"
PRIVATE = "𠮷田"  # in every diary, and nowhere else
PAIRS = [Pair(f"We likes {thing}.", f"We like {thing}.") for thing in ["tea", "rain", "cats", "books", "trains"]]


def build_school():
    admin = make_user(Role.ADMIN, "admin", PASSWORD)
    teacher = make_user(Role.TEACHER, "teacher", PASSWORD)
    course = make_course(teacher, api_allowed=True, time_zone="Asia/Tokyo")
    assignment = make_assignment(course, focus_types=["VERB:SVA"])
    writer = make_learner(course, "00123", username="writer", password=PASSWORD, name="髙橋")

    sent = make_revision(course, f"😀 {PRIVATE} [have→has] two [cat→cats].", writer, assignment=assignment)
    sent.remarks.create(start=0, end=1, comment='A "smile"\n\\')
    feedback = accept_and_send(sent, comment="よくできました", mark="◎")
    feedback.read_at = feedback.sent_at
    feedback.save()
    correction = sent.corrections.first()
    Uptake.objects.create(correction=correction, helpful=True)
    question = correction.questions.create(text="Why?")
    waiting = make_revision(course, f"{PRIVATE} [go→goes] home.", writer)
    job = submit(Diary.objects.create(course=course, learner=writer), f"We likes {PRIVATE}.").job
    Draft.objects.create(learner=writer, course=course, text=PRIVATE)
    secret = ApiToken.issue(writer, "Phone")
    link = OneTimeLink.invite(Role.TEACHER)
    return SimpleNamespace(**locals(), imported=_import_pairs(), version=_train_model())


def _import_pairs():
    upload = settings.MEDIA_ROOT / "corpus/first/upload"
    upload.parent.mkdir(parents=True, exist_ok=True)
    upload.write_text("".join(f"{pair.source}\t{pair.target}\n" for pair in PAIRS) + "No tab here\n")
    imported = CorpusImport.objects.create(name="pairs.tsv", path="corpus/first/upload", language="en")
    import_corpus.run_here(import_id=imported.pk)
    return imported


def _train_model():
    train_and_register(Settings("en", smt_only=True, metric=None), TrainingData(PAIRS), lambda *progress: None)
    version = ModelVersion.objects.get()
    activate(version, even_if_worse=True)
    return version
