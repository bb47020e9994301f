"""A learner writing on a phone, in Chromium."""

import pytest
from django.contrib.sessions.models import Session
from playwright.sync_api import expect

from corrections.models import Diary, Draft, Revision
from edits.languages import get_language
from tests.factories import make_assignment, make_course, make_learner

PHONE = {"width": 360, "height": 740}


@pytest.fixture
def learner(site):
    return make_learner(make_course(language="ja"), username="minh", password="a long passphrase")


@pytest.fixture
def page(open_page, learner):
    return open_page(learner, "/write/", viewport=PHONE)


def box(page):
    return page.get_by_label("Your diary")


def saved(page):
    expect(page.get_by_text("Draft saved")).to_be_visible()
    return Draft.objects.get().text


def submit(page):
    page.get_by_role("button", name="Submit to your teacher").click()


def compose(page, text):
    session = page.context.new_cdp_session(page)
    session.send("Input.imeSetComposition", {"text": text, "selectionStart": len(text), "selectionEnd": len(text)})
    return session


def test_an_autosave_during_composition_doubles_and_loses_nothing(page):
    box(page).fill("私は")
    compose(page, "にほん")
    assert saved(page) == "私はにほん"
    compose(page, "日本")
    page.keyboard.insert_text("日本")
    assert saved(page) == "私は日本"
    expect(box(page)).to_have_value("私は日本")


def test_enter_during_composition_submits_nothing(page):
    box(page).fill("雨でした。")
    title = page.get_by_label("Title")
    title.focus()
    enter = {"type": "keyDown", "key": "Enter", "windowsVirtualKeyCode": 229, "text": "\r"}
    compose(page, "にっき").send("Input.dispatchKeyEvent", enter)
    page.keyboard.insert_text("日記")
    expect(title).to_be_focused()
    title.press("Enter")
    expect(box(page)).to_be_focused()
    saved(page)
    assert (Draft.objects.get().title, Diary.objects.count()) == ("日記", 0)


def test_the_text_is_still_there_after_back(page):
    page.get_by_role("link", name="My diaries").click()
    page.get_by_role("link", name="Write a diary").click()
    box(page).fill("すぐ戻ります。")
    page.go_back()
    page.go_forward()
    expect(box(page)).to_have_value("すぐ戻ります。")
    assert saved(page) == "すぐ戻ります。"


def test_a_dropped_connection_loses_nothing(page, browser_errors):
    page.context.set_offline(True)
    box(page).fill("電車の中です。")
    submit(page)
    expect(page.get_by_text("No connection")).to_be_visible()
    expect(page.get_by_text("has not been submitted yet")).to_be_visible()
    context = page.context
    page.close()

    context.set_offline(False)
    page = context.new_page()
    page.goto("/write/")
    assert saved(page) == "電車の中です。"
    assert page.evaluate("localStorage.length") == 0  # nothing stays behind on a shared computer
    browser_errors.clear()


def test_saving_resumes_when_the_connection_returns(page, browser_errors):
    page.context.set_offline(True)
    box(page).fill("トンネルです。")
    expect(page.get_by_text("No connection")).to_be_visible()
    page.context.set_offline(False)
    assert saved(page) == "トンネルです。"
    browser_errors.clear()


def test_an_expired_sign_in_loses_nothing(page):
    Session.objects.all().delete()
    box(page).fill("長い日記です。")
    submit(page)
    page.get_by_role("link", name="Sign in again").click()
    page.get_by_label("Username").fill("minh")
    page.get_by_label("Password").fill("a long passphrase")
    page.get_by_role("button", name="Sign in").click()
    expect(box(page)).to_have_value("長い日記です。")
    submit(page)
    expect(page.locator("#state")).to_be_visible()
    assert Revision.objects.get().text == "長い日記です。"


def test_a_double_tap_submits_once_and_leaves_no_draft(page, check_accessibility):
    box(page).fill("一度だけ。")
    page.get_by_role("button", name="Submit to your teacher").dblclick()
    expect(page.get_by_text("The automatic check is not running")).to_be_visible()
    check_accessibility(page)
    page.go_back()
    expect(box(page)).to_have_value("")
    assert (Revision.objects.count(), Draft.objects.count()) == (1, 0)


def test_the_learner_chooses_between_the_drafts_of_two_devices(
    page, open_page, learner, browser_errors, check_accessibility
):
    laptop = open_page(learner, "/write/")
    box(laptop).fill("パソコンで書きました。")
    saved(laptop)
    box(page).fill("スマホ")
    expect(page.locator("blockquote")).to_have_text("パソコンで書きました。")
    check_accessibility(page)
    page.get_by_role("button", name="Use that one").click()
    expect(box(page)).to_have_value("パソコンで書きました。")
    saved(page)

    box(laptop).fill("やはりこちら。")
    laptop.get_by_role("button", name="Keep this one").click()
    assert saved(laptop) == "やはりこちら。"
    browser_errors.clear()


def test_a_draft_is_discarded_only_once_that_is_confirmed(page):
    box(page).fill("書きかけ")
    page.get_by_role("button", name="Discard the draft").click()
    assert saved(page) == "書きかけ"
    page.on("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Discard the draft").click()
    page.get_by_role("link", name="Write a diary").click()
    expect(box(page)).to_have_value("")


def test_a_long_paste_is_refused_whole_and_not_cut_short(page):
    text = "あいうえお。" * 3500 + "終"
    box(page).fill(text)
    submit(page)
    expect(page.get_by_text("and this has 21,001")).to_be_visible()
    expect(box(page)).to_have_value(text)


@pytest.mark.parametrize(
    ("language", "text", "length"),
    [("ja", "𠮷か\u3099👨‍👩‍👧　\n" + "あ" * 397, 400), ("en", "I don't know - it's 3.50 dollars.\nOK", 7)],
    ids=["ja", "en"],
)
def test_the_editor_counts_as_the_teacher_will(open_page, site, language, text, length):
    course = make_course(language=language)
    assignment = make_assignment(course, min_length=length)
    page = open_page(make_learner(course), f"/write/assignment/{assignment.pk}/")
    expect(page.locator("#length.met")).to_have_count(0)
    box(page).fill(text)
    expect(page.locator("#length.met b")).to_have_text(str(length))
    assert get_language(language).length(text) == length
