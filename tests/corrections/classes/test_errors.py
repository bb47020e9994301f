from django.urls import reverse

from corrections.views import class_reports
from tests.factories import accept_and_send, make_assignment, make_course, make_learner, make_revision


def errors_page(client, course, **query):
    return client.get(reverse("class_errors", args=[course.pk]), query)


def counts(page):
    return [(kind.code, kind.errors, kind.learners) for kind, _ in page.context["examples"]]


def test_only_confirmed_errors_of_this_class_count(client, course):
    accept_and_send(make_revision(course, "She [have→has] two [cat→cats] and two [dog→dogs]."))
    accept_and_send(make_revision(course, "He [have→has] two [cat→cats].", each=[{"decision": "rejected"}]))
    make_revision(course, each=[{"decision": "accepted"}])
    accept_and_send(make_revision(make_course()))
    page = errors_page(client, course)
    assert counts(page) == [("NOUN:NUM", 3, 2), ("VERB:SVA", 1, 1)]
    assert [bar.value for bar in page.context["bars"]] == [3, 1]


def test_examples_are_different_edits_the_most_shared_first_and_name_nobody(client, course):
    for text in ["Two [dog→dogs] ran.", "Two [cat→cats] sat.", "Ten [cat→cats] sat.", "Two [pen→pens] fell."]:
        accept_and_send(make_revision(course, text, learner=make_learner(course, name="Jane Doe")))
    page = errors_page(client, course, type="NOUN:NUM")
    [(_, examples)] = page.context["examples"]
    assert [(each.edits[0].original(each.sentence), each.learners) for each in examples] == [
        ("cat", 2),
        ("pen", 1),
        ("dog", 1),
    ]
    assert "Jane" not in page.text
    assert "pens" in page.text
    assert "pens" not in errors_page(client, course, blank=1).text


def test_an_example_has_only_its_own_error(client, course):
    accept_and_send(make_revision(course, "It rained. She [have→has] two [cat→cats] in [→the ]garden. I [go→went]."))
    [(_, [(sentence, [edit], _)])] = errors_page(client, course, type="NOUN:NUM").context["examples"]
    assert (sentence, edit.apply(sentence)) == ("She has two cat in the garden.", "She has two cats in the garden.")


def test_the_scope_is_recent_diaries_an_assignment_or_everything(client, course, monkeypatch):
    monkeypatch.setattr(class_reports, "RECENT_DIARIES", 2)
    assignment = make_assignment(course)
    for each in [assignment, None, None]:
        accept_and_send(make_revision(course, "Two [cat→cats] sat.", assignment=each))
    make_revision(course)
    scopes = {"": 2, "all": 3, assignment.pk: 1, "nonsense": 2}
    assert {scope: counts(errors_page(client, course, **{"in": scope}))[0][1] for scope in scopes} == scopes


def test_with_nothing_reviewed_the_page_says_what_to_do(client, course):
    assert "Review some diaries" in errors_page(client, course).text


def test_a_learners_page_charts_this_class_alone(client, course):
    learner = make_learner(course)
    for text in ["She [have→has] two [cat→cats].", "She has two [cat→cats]."]:
        accept_and_send(make_revision(course, text, learner=learner))
    accept_and_send(make_revision(make_course(), learner=learner, title="For another teacher"))
    page = client.get(reverse("class_learner", args=[course.pk, learner.pk]))
    assert [datum.value for datum in page.context["progress"].rates] == [50, 25]
    assert "For another teacher" not in page.text
