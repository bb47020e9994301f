import pytest

from corrections.models import Job, Summary
from edits.edit import apply_edits
from tests.factories import make_course, make_revision


def corrected(revision):
    return apply_edits(revision.text, [c.edit for c in revision.corrections.filter(decision="accepted")])


def test_a_decision_is_saved_at_once_with_its_author(tab, edits, teacher):
    tab.do("decide", edits[0], decision="accepted")
    tab.do("decide", edits[1], decision="rejected")
    assert tab.stored("decision", "decided_by") == [
        ("accepted", teacher.pk),
        ("rejected", teacher.pk),
        ("pending", None),
    ]


def test_a_comment_accepts_an_undecided_edit_but_not_a_rejected_one(tab, edits):
    tab.do("decide", edits[1], decision="rejected")
    tab.do("comment", *edits[:2], text="Why?")
    assert tab.stored("decision", "comment")[:2] == [("accepted", "Why?"), ("rejected", "Why?")]


def test_a_rewrite_keeps_the_suggestion_and_is_typed_and_scored_again(tab, edits):
    tab.do("rewrite", edits[0], text="had")
    fields = tab.stored("replacement", "suggested", "decision", "error_type", "importance")
    assert fields[0] == ("had", "has", "accepted", "VERB:TENSE", None)
    assert Job.objects.get(kind="score_revision").arguments == {"revision_id": tab.revision.pk}


@pytest.mark.parametrize(
    ("marked", "typed", "result"),
    [
        ("We went to [→the ]park.", "a", "We went to a park."),
        ("We went to[→ the] park.", "a", "We went to a park."),
        ("We went to [the →]park.", "a", "We went to a park."),
        ("I ran[→,] he walked.", "and", "I ran and he walked."),
        ("I ran[→ and] he walked.", ";", "I ran; he walked."),
        ("[→The ]park is big.", "A", "A park is big."),
        ("We went [to→at] home.", "", "We went home."),
        ("We went [to→at] home.", "to", "We went to home."),
        ("We went to [→the ]bed.", "", "We went to bed."),
        ("We ran[→ fast].", "", "We ran."),
    ],
)
def test_a_rewrite_leaves_the_spaces_right(open_tab, course, marked, typed, result):
    revision = make_revision(course, marked)
    open_tab(revision).do("rewrite", revision.corrections.get(), text=typed)
    assert corrected(revision) == result
    assert not revision.corrections.filter(decision="pending")


def test_retyping_a_sentence_accepts_rejects_and_adds(tab, edits):
    tab.do("retype", *edits[:2], text="He has two cat.", **tab.on("She have two cat."))
    assert tab.stored("replacement", "origin", "decision") == [
        ("He", "teacher", "accepted"),
        ("has", "corrector", "accepted"),
        ("cats", "corrector", "rejected"),
        ("the ", "corrector", "pending"),
    ]


def test_a_retyped_sentence_loses_no_edit(open_tab, course):
    tab = open_tab(make_revision(course, "At teh the start"))
    tab.do("retype", text="In The start", **tab.on("At teh the start"))
    assert corrected(tab.revision) == "In The start"


def test_an_edit_after_an_emoji_covers_exactly_its_character(open_tab, teacher):
    tab = open_tab(make_revision(make_course(teacher, language="ja"), "𠮷田です😀私わ学生です。"))
    tab.do("retype", text="は", start=6, end=7)
    assert tab.stored("start", "end", "original") == [(6, 7, "わ")]
    assert "<del>わ</del><ins>は</ins>" in tab.html


def test_of_two_edits_on_the_same_words_only_one_can_be_accepted(tab, edits):
    tab.do("retype", text="kittens", **tab.on("two cat"))
    assert corrected(tab.revision).startswith("She have kittens.")
    tab.do("decide", edits[1], decision="accepted")
    assert corrected(tab.revision).startswith("She have two cats.")


def test_the_type_and_the_band_can_be_overruled(tab, edits):
    tab.do("type", edits[2], text="SPELL")
    tab.do("band", edits[2], text=2)
    assert tab.stored("error_type", "scored_band", "teacher_band")[2] == ("SPELL", 0, 2)
    assert "Changes the meaning" in tab.html
    tab.do("band", edits[2], text="")
    assert tab.stored("teacher_band")[2] is None


def test_a_sentence_is_good_or_unclear_or_neither(tab, revision):
    for kind, expected in [("good", ["good"]), ("unclear", ["unclear"]), ("unclear", [])]:
        tab.do("remark", kind=kind, **tab.on("We walked to park."))
        assert [remark.kind for remark in revision.remarks.all()] == expected


def test_undo_takes_back_each_kind_of_step_in_turn(tab, edits, revision):
    def state():
        fields = ("pk", "decision", "replacement", "comment", "error_type", "teacher_band")
        return tab.stored(*fields), list(revision.remarks.values_list("pk", "start", "kind", "comment"))

    history = []

    def step(*arguments, **values):
        before = state()
        tab.do(*arguments, **values)
        assert state() != before
        history.append((tab.last, before))

    step("comment", edits[2], text="Which park?")
    step("decide", *edits, decision="accepted")
    step("rewrite", edits[0], text="had")
    step("band", edits[0], text=2)
    step("retype", *edits[:2], text="He has kittens.", **tab.on("She have two cat."))
    step("remark", kind="comment", text="Where?", **tab.on("park"))
    step("change-remark", remark=revision.remarks.get().pk, remove=True)
    for key, before in reversed(history):
        tab.do("undo", undone=key)
        assert state() == before


def test_a_step_that_is_posted_twice_is_taken_once(tab, revision):
    for _ in range(2):
        tab.do("remark", kind="good", step="lost-answer", **tab.on("We walked to park."))
    assert revision.remarks.count() == 1


@pytest.mark.parametrize(
    ("action", "values"),
    [
        ("decide", {"decision": "maybe"}),
        ("decide", {"decision": "accepted", "corrections": "1,x"}),
        ("decide", {"decision": "accepted", "seen": "[1]"}),
        ("decide", {"decision": "accepted", "seen": "[" * 50_000}),
        ("decide", {"decision": "accepted", "seen": "9" * 5000}),
        ("type", {"text": "PARTICLE"}),
        ("band", {"text": 3}),
        ("comment", {"text": "x" * 5001}),
        ("comment", {"text": "\0"}),
        ("retype", {"start": 0, "end": 3, "text": "x" * 2001}),
        ("retype", {"start": 5, "end": 2}),
        ("retype", {"start": 0, "end": 999}),
        ("summarise", {"mark": "x" * 13}),
    ],
)
def test_a_step_that_makes_no_sense_is_refused_in_words(tab, edits, action, values):
    assert tab.do(action, edits[0], status=400, **values).context["problem"]
    assert tab.stored("version") == [0, 0, 0]
    assert not Summary.objects.exists()
