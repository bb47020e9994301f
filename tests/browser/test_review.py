"""A teacher at the review page, in Chromium."""

import pytest
from django.contrib.sessions.models import Session
from django.test import Client
from django.urls import reverse
from playwright.sync_api import expect

from corrections.models import Diary, Feedback, Job
from corrections.reviewing.intake import add_suggestions
from corrections.tasks.diaries import submit
from tests.factories import (
    accept_and_send,
    make_course,
    make_learner,
    make_revision,
    make_teacher,
    resubmit,
    suggestions,
)

DIARY = (
    "Last week I [go→went] to Nara. We [was→were] tired, but we [could→couldn't] sleep. "
    "I fed two [deer→deers] in [→the ]park. It was [a→an] old town. I took many [photo→photos]."
)
STEPS = "**/queue/*/*/"


@pytest.fixture
def teacher(site):
    return make_teacher()


@pytest.fixture
def course(teacher):
    return make_course(teacher)


@pytest.fixture
def revision(course):
    return make_revision(course, DIARY, title="Nara")


@pytest.fixture
def review(open_page, teacher):
    return lambda revision, **options: open_page(teacher, reverse("review", args=[revision.pk]), **options)


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def saved(page):
    page.evaluate("""async () => {
        const { root, waiting } = await import("/static/js/review/steps.js");
        if (waiting.length) await new Promise((resolve) => root.addEventListener("idle", resolve));
    }""")


def decisions(page, revision):
    saved(page)
    return "".join(correction.decision[0] for correction in revision.corrections.all())


def test_a_typical_diary_takes_a_dozen_keys(open_page, teacher, course, revision):
    earlier = make_revision(course, "I [go→went] there.")
    earlier.corrections.update(comment="It is over, so use the past.", commented_by=teacher)
    accept_and_send(earlier)
    following = make_revision(course, "All is well.", title="The next one")
    page = open_page(teacher, reverse("queue"))
    expect(page.get_by_role("link", name="Start reviewing")).to_be_focused()
    with page.expect_navigation():
        press(page, "Enter")

    press(page, "c", "ArrowDown", "Enter", "a", "a", "r", "a", "a", "a", "s")

    expect(page.get_by_role("heading", name="The next one")).to_be_visible()
    expect(page.get_by_text("Feedback sent to")).to_be_visible()
    sent = revision.corrections.delivered()
    assert [c.replacement for c in sent] == ["went", "were", "couldn't", "the ", "an", "photos"]
    assert sent[0].comment == "It is over, so use the past."
    assert not Feedback.objects.filter(revision=following)


def test_keys_typed_before_any_answer_all_land_where_they_were_meant(review, course, revision):
    following = make_revision(course, title="The next one")
    page = review(revision)
    held = []
    page.route(STEPS, lambda route: held.append(route))

    page.keyboard.type("arua" + "ecan't\n" + "r" + "cWhich park? A sad one.\n" + "jrr" + "ar" + "oSee me")
    press(page, "Control+Enter", "Escape", "3", "s")
    page.wait_for_timeout(100)
    assert len(held) == 1
    page.unroute(STEPS)  # which lets the held request go

    expect(page.get_by_role("heading", name="The next one")).to_be_visible()
    assert [(c.decision[0], c.replacement, c.comment) for c in revision.corrections.all()] == [
        ("a", "went", ""),
        ("a", "were", ""),
        ("a", "can't", ""),
        ("r", "deers", ""),
        ("a", "the ", "Which park? A sad one."),
        ("r", "an", ""),
        ("r", "photos", ""),
    ]
    assert Feedback.objects.get().comment == "See me"
    assert decisions(page, following) == "pp"


def test_accept_all_takes_only_what_is_on_screen_and_undo_restores_it(review, course):
    each = [{"scored_band": 2}, {"scored_band": 1}, {}, {"doubtful": True, "scored_band": 2}]
    revision = make_revision(course, "[a→b] [c→d] [e→f] [g→h] i", each=each)
    page = review(revision)
    add_suggestions(revision, suggestions("a c e g [i→j]"))
    for key, expected in [("1", "apppp"), ("u", "ppppp"), ("2", "aappp"), ("3", "aaapp"), ("u", "aappp")]:
        press(page, key)
        assert decisions(page, revision) == expected
    page.reload()
    press(page, "u", "d", "a")
    assert decisions(page, revision) == "pppap"


def test_text_and_list_follow_each_other_and_focus_survives(review, revision):
    page = review(revision)
    page.locator("#text").get_by_text("photos").click()
    expect(page.locator(".entry[aria-current]")).to_contain_text("photos")
    page.locator(".entry[aria-current]").get_by_role("button", name="Accept").click()
    expect(page.locator("#text .current")).to_contain_text("went")
    assert decisions(page, revision) == "ppppppa"
    expect(page.locator(".entry[aria-current]")).to_be_focused()

    press(page, "t")
    page.keyboard.type("Spell\n")
    press(page, "b", "ArrowDown", "Enter", "Tab", "Tab")
    saved(page)
    expect(page.locator(".entry[aria-current]").get_by_role("button", name="Reject")).to_be_focused()
    assert revision.corrections.values_list("error_type", "teacher_band").first() == ("SPELL", 2)


def test_selected_text_becomes_an_edit_at_exactly_that_place(review, teacher):
    revision = make_revision(make_course(teacher, language="ja"), "𠮷田[だす→です]😀私わ学生です。いい天気だ。")
    page = review(revision)
    page.evaluate("""() => {
        const node = document.getElementById("text").lastChild;
        getSelection().setBaseAndExtent(node, node.data.indexOf("わ"), node, node.data.indexOf("学"));
    }""")
    expect(page.locator("#review[data-selecting]")).to_be_visible()
    press(page, "e")

    ime = page.context.new_cdp_session(page)
    ime.send("Input.imeSetComposition", {"text": "は", "selectionStart": 1, "selectionEnd": 1})
    ime.send("Input.dispatchKeyEvent", {"type": "rawKeyDown", "key": "Enter", "windowsVirtualKeyCode": 229})
    ime.send("Input.insertText", {"text": "は"})
    expect(page.locator("#editor")).to_be_visible()
    press(page, "Enter")
    saved(page)
    assert revision.corrections.values_list("start", "end", "original", "replacement").last() == (6, 7, "わ", "は")


def test_sentences_are_retyped_and_marked_from_the_keyboard(review, revision):
    page = review(revision)
    press(page, "w")
    expect(page.locator("#editor textarea:visible")).to_have_value("Last week I went to Nara.")
    press(page, "Backspace")
    page.keyboard.type(" by bus.\n" + "lg" + "llq" + "hcWhen?\n")
    assert decisions(page, revision) == "aapppppp"
    assert revision.corrections.get(origin="teacher").replacement.strip() == "by bus"
    assert [(remark.kind, remark.quoted[:8], remark.comment) for remark in revision.remarks.all()] == [
        ("comment", "Last wee", "When?"),
        ("good", "I fed tw", ""),
        ("unclear", "It was a", ""),
    ]


def test_retyping_begins_where_the_sentence_was_clicked(review, course):
    revision = make_revision(course, "It rained. She [have→has] two cat at home.")
    page = review(revision)
    spot = page.evaluate("""() => {
        const range = new Range();
        const node = document.getElementById("text").lastChild;
        range.setStart(node, node.data.indexOf(" at"));
        return range.getClientRects()[0].toJSON();
    }""")
    page.mouse.click(spot["x"], spot["y"] + spot["height"] / 2)
    page.keyboard.type("ws\n")
    assert decisions(page, revision) == "aa"
    assert revision.corrections.last().replacement == "cats"


def test_typed_text_outlives_closing_the_editor_and_going_back(review, revision):
    page = review(revision)
    page.keyboard.type("oKeep going")
    press(page, "Escape")
    page.keyboard.type("ewalked")
    for _ in range(2):
        press(page, "Escape", "e")
        expect(page.locator("#editor textarea:visible")).to_have_value("walked")
    saved(page)
    page.goto(reverse("queue"))
    page.go_back()
    expect(page.locator("#editor textarea:visible")).to_have_value("walked")
    expect(page.get_by_label("Overall comment")).to_have_value("Keep going")


def test_work_survives_a_dropped_connection_and_an_expired_sign_in(review, site, teacher, revision, browser_errors):
    page = review(revision)
    page.context.set_offline(True)
    press(page, "a", "r")
    expect(page.get_by_text("No connection")).to_be_visible()
    Session.objects.all().delete()
    page.context.set_offline(False)
    expect(page.get_by_text("Sign in again")).to_be_visible()
    press(page, "a")
    client = Client()
    client.force_login(teacher)
    page.context.add_cookies([{"name": "sessionid", "value": client.session.session_key, "url": site}])
    assert decisions(page, revision) == "arapppp"
    browser_errors.clear()


def test_two_tabs_never_overwrite_each_other_in_silence(review, revision, browser_errors):
    first, second = review(revision), review(revision)
    first.keyboard.type("roFrom the first")
    press(first, "Escape")
    saved(first)
    second.keyboard.type("oFrom the second")
    press(second, "Escape")
    expect(second.get_by_label("Overall comment")).to_have_value("From the first\nFrom the second")
    expect(second.get_by_text("Another teacher or tab changed this first")).to_be_visible()

    saved(second)
    press(first, "r")
    saved(first)
    press(second, "3", "s")
    assert decisions(second, revision) == "rrppppp"
    assert not Feedback.objects.exists()
    browser_errors.clear()


def test_late_suggestions_wait_until_a_teacher_who_has_begun_asks(review, course):
    revision = submit(Diary.objects.create(course=course, learner=make_learner(course)), "She have two cat.")
    idle, busy = review(revision), review(revision)
    expect(busy.get_by_text("No worker is running")).to_be_visible()
    busy.keyboard.type("cHalf a thou")
    add_suggestions(revision, suggestions("She [have→has] two [cat→cats]."))
    Job.objects.update(state=Job.State.DONE)

    expect(idle.locator(".entry[aria-current]")).to_contain_text("has")
    expect(busy.get_by_text("2 suggestions have arrived")).to_be_visible()
    busy.keyboard.type("ght\nv")
    expect(busy.locator("#likely .entry")).to_have_count(2)
    assert revision.remarks.get().comment == "Half a thought"


def test_an_untouched_diary_is_not_sent_by_one_key_and_a_sent_one_can_be_taken_back(review, revision):
    page = review(revision)
    press(page, "s")
    expect(page.get_by_text("You have decided nothing yet")).to_be_visible()
    assert not Feedback.objects.exists()
    press(page, "s")
    page.get_by_role("link", name="See it or take it back").click()
    page.get_by_role("button", name="Take it back").click()
    expect(page.locator("#send")).to_be_visible()
    assert not Feedback.objects.exists()


def test_the_same_edit_is_decided_for_many_diaries(review, course, revision):
    others = [make_revision(course, marked) for marked in ["Then I [go→went] home.", "Last year I [go→went] often."]]
    page = review(revision)
    press(page, "m")
    page.get_by_role("checkbox", name="often").uncheck()
    page.get_by_role("button", name="Accept the ticked").click()
    expect(page.locator("#same-edit")).to_contain_text("2 accepted")
    press(page, "Escape", "r")
    assert [decisions(page, each) for each in [revision, *others]] == ["arppppp", "a", "p"]


def test_wrong_and_right_text_differ_in_more_than_colour_on_a_phone_and_on_paper(review, teacher):
    revision = make_revision(make_course(teacher, language="ja"), "私[わ→は]学生です。", title="日本語の日記")
    page = review(revision, viewport={"width": 360, "height": 640})
    for media in ["screen", "print"]:
        page.emulate_media(media=media)
        expect(page.locator("#text del")).to_have_css("text-decoration-line", "line-through")
        expect(page.locator("#text ins")).to_have_css("text-decoration-line", "underline")
        expect(page.locator("h1:lang(ja)", has_text="日本語の日記")).to_be_in_viewport()
        expect(page.locator("#text:lang(ja)")).to_be_in_viewport()


@pytest.mark.parametrize("width", [360, 1280])
def test_every_page_is_accessible_and_fits(open_page, teacher, course, revision, check_accessibility, width):
    accept_and_send(revision, "Well done", "A")
    again = resubmit(revision.diary, "It [go→went] [a→b]. " + DIARY, each=[{"scored_band": 2}, {"doubtful": True}])
    again.remarks.create(start=0, end=2, kind="unclear", comment="What?")
    make_revision(course, "It [go→went] " + "long" * 40, title="long" * 40)
    page = open_page(teacher, viewport={"width": width, "height": 720})

    def check():
        check_accessibility(page)
        assert page.evaluate("document.documentElement.scrollWidth") <= width, page.url

    queues = [reverse(name) for name in ["queue", "queue_sent", "queue_same_edits"]]
    for url in [*queues, *(reverse("review", args=[each.pk]) for each in [revision, again])]:
        page.goto(url)
        check()
    for key in "?ct":
        press(page, key)
        expect(page.locator("dialog[open]")).to_be_visible()
        check()
        press(page, "Escape")
