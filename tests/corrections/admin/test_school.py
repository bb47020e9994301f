import pytest
from django.urls import reverse

from corrections.corpus.school import reviewed_diaries
from corrections.corpus.training_data import held_out_texts, stored_training_data
from corrections.models import Remark, Uptake
from corrections.reviewing.sending import send_feedback, take_back
from tests.factories import accept_and_send, make_course, make_learner, make_revision, resubmit

ACCEPTED, REJECTED, UNDECIDED = {"decision": "accepted"}, {"decision": "rejected"}, {}


@pytest.fixture
def course(db):
    return make_course()


def written(course, marked, *each, **learner):
    return make_revision(course, marked, make_learner(course, **{"shares_writing": True} | learner), each)


def send(revision):
    send_feedback(revision, revision.diary.course.teachers.get())
    return revision


def pairs():
    return [pair[:2] for diary in reviewed_diaries("en") for pair in diary.pairs]


def verdicts():
    return [(v.edit.apply(v.sentence), v.accepted) for diary in reviewed_diaries("en") for v in diary.verdicts]


def test_accepted_rewritten_and_added_edits_become_pairs_and_suggestions_get_verdicts(course):
    marked = "Hello. She [have→has] it. I [goed→go] home. It is [a→the] pen. We [was→were] there."
    revision = written(course, marked, ACCEPTED, ACCEPTED, REJECTED, ACCEPTED | {"origin": "teacher"})
    revision.corrections.filter(original="goed").update(replacement="went")
    send(revision)
    assert [target for _, target in pairs()] == [
        "Hello.",
        "She has it.",
        "I went home.",
        "It is a pen.",
        "We were there.",
    ]
    assert verdicts() == [("She has it.", True), ("I go home.", False), ("It is the pen.", False)]


def test_an_undecided_edit_is_no_evidence_either_way(course):
    marked = "I [goed→went]. He [go→goes]. She [have→has] two [cat→cats]."
    send(written(course, marked, UNDECIDED, {"doubtful": True}, ACCEPTED, UNDECIDED))
    assert pairs() == [("She have two cats.", "She has two cats.")]
    assert verdicts() == [("She has two cat.", True)]


@pytest.mark.parametrize(("kind", "kept"), [("unclear", False), ("comment", False), ("good", True)])
def test_a_sentence_that_the_teacher_queried_is_not_taken_as_right(course, kind, kept):
    revision = written(course, "I am interesting.")
    Remark.objects.create(revision=revision, start=5, end=16, kind=kind)
    send(revision)
    assert bool(pairs()) == kept


def test_only_sent_feedback_counts(course):
    revision = written(course, "She [have→has] it.", ACCEPTED)
    assert pairs() == verdicts() == []
    send(revision)
    assert pairs()
    take_back(revision)
    assert pairs() == verdicts() == []


def test_an_edit_that_joins_two_sentences_gives_one_pair(course):
    send(written(course, "I stayed[. Because→ because] it rained.", ACCEPTED))
    assert pairs() == [("I stayed. Because it rained.", "I stayed because it rained.")]


def test_a_sentence_that_comes_back_unchanged_counts_once(course):
    revision = send(written(course, "She [have→has] it.", ACCEPTED))
    accept_and_send(resubmit(revision.diary, "She [have→has] it. I [goed→went]."))
    assert pairs() == [("She have it.", "She has it."), ("I goed.", "I went.")]


def test_helpful_votes_weight_a_pair(course):
    revision = send(written(course, "She [have→has] it. I [goed→went].", ACCEPTED, ACCEPTED))
    Uptake.objects.create(correction=revision.corrections.first(), helpful=True)
    assert [pair.weight for pair in stored_training_data("en").pairs] == [2, 1]


def test_admins_see_a_diary_only_while_its_writer_opts_in(client, admin, course, command):
    def visible():
        found = client.get(reverse("corpus_search", args=["en"]), {"q": "secret"}).context["results"].hits
        return bool(found), "secret" in command("export_corpus", "--lang", "en"), bool(verdicts())

    learner = send(written(course, "My secret [are→is] safe.", ACCEPTED, shares_writing=False)).diary.learner
    for shares in [False, True, False]:
        learner.shares_writing = shares
        learner.save()
        assert visible() == (shares,) * 3


def test_held_out_writers_are_not_trained_on(course):
    for number in range(10):
        text = " ".join(f"Writer {number} [have→has] {count} pens." for count in range(20))
        accept_and_send(written(course, text))
    held_out = {row[0].split()[1] for text in held_out_texts("en") for row in text.rows}
    data = stored_training_data("en")
    assert len(held_out) == 1
    assert {pair.source.split()[1] for pair in data.pairs} == {str(number) for number in range(10)} - held_out
    assert len(data.verdicts) == 9 * 20
