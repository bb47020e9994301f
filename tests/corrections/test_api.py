import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from language_tool_python import LanguageTool

from corrections import limits
from corrections.languagetool.request import CheckRequest
from corrections.languagetool.response import build_response
from corrections.languagetool.text import SentText
from corrections.models import LONGEST_DIARY, ApiToken, Job, Queue, TextCheck, Worker
from edits.marked import unmark
from tests.factories import make_course, make_learner, make_teacher, suggestions

# The members that LanguageTool's OpenAPI description requires, by where they stand in a response.
REQUIRED = {
    "software": {"name", "version", "buildDate", "apiVersion"},
    "language": {"name", "code", "detectedLanguage"},
    "match": {"message", "offset", "length", "replacements", "context", "sentence"},
    "context": {"text", "offset", "length"},
    "rule": {"id", "description", "category"},
}


def cut(text, place):
    """As Java and JavaScript would."""
    return text.encode("utf-16-le")[2 * place["offset"] :][: 2 * place["length"]].decode("utf-16-le")


def respond(marked, language="en", each=(), **parameters):
    """The response to a text whose suggestions are marked in it."""
    text = unmark(marked)[0]
    found = [vars(row) | {"sentence": [0, len(text)], "reason": "form"} for row in suggestions(marked, language, each)]
    parameters = {"language": language, **({} if "data" in parameters else {"text": text}), **parameters}
    return build_response(CheckRequest.parse(parameters, ["en", "ja"]), found, "en")


def replacements(marked, **options):
    return [match["replacements"][0]["value"] for match in respond(marked, **options)["matches"]]


def test_a_response_has_what_the_protocol_requires_and_counts_in_utf16():
    response = respond("𠮷田です😀私[わ→は]学生です。", "ja")
    [match] = response["matches"]
    parts = response | {"match": match} | match
    assert all(members <= parts[name].keys() for name, members in REQUIRED.items())
    assert (match["offset"], match["length"], match["importance"], match["confidence"]) == (8, 1, 0.3, 0.9)
    assert cut(match["context"]["text"], match["context"]) == "わ"


@pytest.mark.parametrize(
    ("marked", "expected"),
    [
        ("I have [→a ]cat.", ["a cat"]),
        ("I like it[→.]", ["it."]),
        ("I have [→a ][kat→cat].", ["have a ", "cat"]),
    ],
)
def test_an_insertion_takes_in_a_free_neighbour_so_that_it_can_be_underlined(marked, expected):
    assert replacements(marked) == expected


@pytest.mark.parametrize(
    ("parameters", "expected"),
    [
        ({}, ["has", "because"]),
        ({"level": "picky"}, ["has", "because", "cats"]),
        ({"disabledCategories": "TYPOS"}, ["has"]),
        ({"disabledRules": "X, SPELL"}, ["has"]),
        ({"enabledOnly": "true", "enabledRules": "SPELL"}, ["because"]),
    ],
)
def test_a_client_chooses_its_matches(parameters, expected):
    marked = "She [have→has] it [becuase→because] of [cat→cats]."
    assert replacements(marked, each=[{}, {}, {"doubtful": True}], **parameters) == expected


def test_markup_is_counted_and_never_replaced():
    parts = [{"markup": "<😀>"}, {"text": "She have two ca"}, {"markup": "<b>"}, {"text": "t."}]
    [match] = respond("She [have→has] two [cat→cats].", data=json.dumps({"annotation": parts}))["matches"]
    assert cut("<😀>She have two ca<b>t.", match) == "have"


PIECES = st.text("a わ😀", max_size=3)
PARTS = st.fixed_dictionaries({"text": PIECES}) | st.fixed_dictionaries({"markup": PIECES, "interpretAs": PIECES})


@given(st.lists(PARTS, max_size=5))
def test_whatever_is_located_is_the_same_text_in_the_clients_document(parts):
    document = "".join(part.get("text", part.get("markup")) for part in parts)
    sent = SentText.from_annotation(parts)
    for start in range(len(sent.plain)):
        for end in range(start + 1, len(sent.plain) + 1):
            if place := sent.locate(start, end):
                assert cut(document, {"offset": place[0], "length": place[1]}) == sent.plain[start:end]


@pytest.mark.parametrize(("text", "code"), [("I ate お好み焼き today at home.", "en"), ("TVを見ました。", "ja")])
def test_the_language_can_be_left_to_us(text, code):
    assert CheckRequest.parse({"text": text, "language": "auto"}, ["en", "ja"]).language.code == code


@pytest.fixture
def token(db):
    return ApiToken.issue(make_teacher(), "Editor")


def check(client, token, **parameters):
    sent = {"apiKey": token, "language": "en-US", "text": "Hi."} | parameters
    return client.post("/v2/check", {name: value for name, value in sent.items() if value is not None})


@pytest.mark.parametrize(
    ("parameters", "status", "reason"),
    [
        ({"apiKey": "wrong"}, 401, "token"),
        ({"language": "xx"}, 400, "en, ja"),
        ({"text": None}, 400, "'text' or 'data'"),
        ({"text": "a\0"}, 400, "null"),
        ({"text": None, "data": '{"text": "\\ud800"}'}, 400, "surrogate"),
        *[({"text": None, "data": data}, 400, "annotation") for data in ["{", "3", '{"annotation": [1]}', "[" * 9999]],
        ({"text": "a" * (LONGEST_DIARY + 1)}, 413, "20000"),
        ({}, 503, "No worker"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_refusal_says_why(client, token, parameters, status, reason):
    response = check(client, token, **parameters)
    assert (response.status_code, reason in response.text) == (status, True)


def test_a_check_that_no_worker_answers_in_time_leaves_no_text(client, token, settings):
    settings.CHECK_SECONDS = 0.1
    Worker.beat("busy", [Queue.QUICK])
    assert "in time" in check(client, token).text
    assert (TextCheck.objects.count(), Job.objects.count()) == (0, 0)


def test_checks_are_limited(client, token):
    statuses = [check(client, token).status_code for _ in range(limits.CHECKS.count + 1)]
    assert statuses[-2:] == [503, 429]


def test_the_teacher_decides_whether_learners_have_tokens(client, db):
    course = make_course()
    learner = make_learner(course)
    client.force_login(learner)
    assert client.post("/account/tokens/", {"name": "Phone"}).context["secret"] is None
    learner.courses_joined.update(api_allowed=True)
    secret = client.post("/account/tokens/", {"name": "Phone"}).context["secret"]
    assert "No worker" in check(client, secret).text
    learner.courses_joined.update(api_allowed=False)
    assert check(client, secret).status_code == 403


def test_a_token_is_shown_once_and_can_be_revoked(client, token):
    stored = ApiToken.objects.get()
    client.force_login(stored.user)
    assert token not in client.get("/account/tokens/").text
    client.post(f"/account/tokens/{stored.pk}/revoke/")
    assert check(client, token).status_code == 401


def test_a_real_client_corrects_text_through_a_real_worker(site, worker, token):
    with LanguageTool("en-US", remote_server=f"{site}/api/{token}/") as tool:
        assert tool.correct("😀 She have two cat.") == "😀 She has two cats."
        tool.language = "ja-JP"
        assert tool.correct("𠮷田です😀私わ学生です。") == "𠮷田です😀私は学生です。"
    assert not TextCheck.objects.exists()
