"""With the real starter and its verifier."""

from corrections import engines
from corrections.models import ModelVersion, Revision
from edits.languages import get_language
from tests.factories import accept_and_send, make_course, make_learner, make_revision


def suggested(text):
    revision = Revision(text=text, sentences=[(0, len(text))])
    return {each.replacement for each in engines.suggest(revision, get_language("en"))}


def test_a_suggestion_that_teachers_keep_rejecting_stops_appearing_and_the_others_stay(command):
    later = "My sister have two cat."
    assert {"has", "cats"} <= suggested(later)
    course = make_course()
    for thing in ["bike", "dog", "car", "piano"]:
        learner = make_learner(course, shares_writing=True)
        accept_and_send(make_revision(course, f"He [have→has] a {thing}.", learner, [{"decision": "rejected"}]))
    command("train", "--lang", "en")
    command("models", "activate", ModelVersion.objects.get())
    assert suggested(later) & {"has", "cats"} == {"cats"}
