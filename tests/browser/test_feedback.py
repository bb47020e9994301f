"""A learner with feedback on a phone, in Chromium."""

import io
import unicodedata

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from tests.factories import accept_and_send, make_assignment, make_course, make_revision, make_teacher

PHONE = {"width": 360, "height": 740}
DIARY = "𠮷田です😀私[わ→は]学生です。学校[を→に]行きました。天気が[いいでした→よかったです]。" + "w" * 80


@pytest.fixture
def teacher(site):
    return make_teacher()


@pytest.fixture
def course(teacher):
    return make_course(teacher, language="ja")


@pytest.fixture
def revision(course):
    assignment = make_assignment(course, edit_cap=2)
    return make_revision(course, DIARY, each=[{}, {"scored_band": 2}], title="日本語の日記", assignment=assignment)


@pytest.fixture
def page(open_page, revision):
    revision.remarks.create(start=0, end=4, kind="good")
    accept_and_send(revision, "よく書けました。", "A")
    return open_page(revision.diary.learner, f"/diaries/{revision.diary_id}/", viewport=PHONE)


def test_an_open_page_announces_the_feedback(open_page, revision):
    page = open_page(revision.diary.learner)
    page.clock.install()
    page.goto(f"/diaries/{revision.diary_id}/")
    accept_and_send(revision)
    page.clock.run_for(21_000)
    page.get_by_role("link", name="Read the feedback").click()
    expect(page.locator(".point ins").first).to_have_text("に")


def test_the_views_switch_in_place_and_a_mark_leads_to_its_point(page):
    expect(page.locator("#text del")).to_have_text(["わ", "を"])
    page.get_by_role("link", name="Clean").press("Enter")
    expect(page.locator("#text .writing")).to_contain_text("私は学生です。学校に行きました。天気がよかったです。")
    expect(page.get_by_role("link", name="Clean")).to_be_focused()
    page.get_by_role("link", name="Marked up").click()
    page.locator("#text [data-number='2']").click()
    expect(page.locator(".point:focus ins")).to_have_text("は")


def test_wrong_and_right_text_differ_without_colour(page):
    expect(page.locator("#text del").first).to_have_css("text-decoration-line", "line-through")
    expect(page.locator("#text ins").first).to_have_css("text-decoration-line", "underline")
    expect(page.locator("#text ins").first).to_have_css("font-weight", "700")


def test_the_printed_page_has_the_japanese_and_no_buttons(page):
    printed = "".join(sheet.extract_text() for sheet in PdfReader(io.BytesIO(page.pdf())).pages)
    printed = "".join(unicodedata.normalize("NFKC", printed).split())
    assert all(words in printed for words in ["日本語の日記", "よく書けました。", "学生です。", "よかったです"])
    assert not any(words in printed for words in ["Helpful", "Signout", "Askaquestion"])


def test_hints_are_tried_and_the_diary_is_revised(page, course, check_accessibility):
    course.hint_mode = True
    course.save()
    page.reload()
    check_accessibility(page)
    attempt = page.get_by_label("What should the marked part be?").first
    attempt.fill("n")
    ime = page.context.new_cdp_session(page)
    ime.send("Input.dispatchKeyEvent", {"type": "keyDown", "key": "Enter", "windowsVirtualKeyCode": 229, "text": "\r"})
    attempt.fill("に")  # the Enter that ended the composition has not used up the one try
    attempt.press("Enter")
    expect(page.get_by_text("You got it.")).to_be_focused()
    expect(page.locator("#text ins")).to_have_count(0)
    page.get_by_role("button", name="Show the answer").first.click()
    expect(page.locator("#text ins")).to_have_text(["は", "に"])
    expect(page.get_by_text("1 hint left")).to_be_visible()

    page.get_by_role("link", name="Revise and resubmit").click()
    box = page.get_by_label("Your diary")
    box.fill(box.input_value().replace("私わ", "私は").replace("学校を", "学校に"))
    page.get_by_role("button", name="Submit the new version").click()
    expect(page.get_by_text("You made 2 of the 3 corrections")).to_be_visible()


def test_a_question_is_asked_and_answered(page, open_page, teacher, check_accessibility):
    point = page.locator(".point").first
    point.get_by_text("Ask a question").click()
    point.get_by_label("Your question").fill("へ is wrong too?")
    page.get_by_role("link", name="Progress").click()
    page.go_back()
    expect(point.get_by_label("Your question")).to_have_value("へ is wrong too?")
    point.get_by_role("button", name="Helpful").press("Enter")
    expect(point.get_by_role("button", name="Helpful", pressed=True)).to_be_focused()
    point.get_by_role("button", name="Send the question").click()
    expect(point.locator(".exchange")).to_be_focused()

    inbox = open_page(teacher, "/questions/")
    expect(inbox.get_by_role("link", name="Questions 1 unanswered")).to_be_visible()
    check_accessibility(inbox)
    inbox.get_by_label("Your answer").fill("へ is fine.")
    inbox.keyboard.press("Control+Enter")
    expect(inbox.locator(".pen-note")).to_be_focused()
    expect(inbox.get_by_role("link", name="Questions", exact=True)).to_be_visible()

    page.get_by_role("link", name="My diaries").click()
    page.get_by_role("link", name="へ is wrong too?").click()
    expect(page.locator(".point:target")).to_contain_text("へ is fine.")
    expect(point.get_by_label("Your question")).to_have_value("")


def test_every_page_fits_a_phone_and_passes_axe(page, course, revision, check_accessibility):
    learner = revision.diary.learner
    course.instant_feedback = True
    course.save()
    assignment = make_assignment(course, "x" * 100, prompt="週末について書きましょう。", deadline="2020-01-01T00:00Z")
    accept_and_send(make_revision(course, DIARY, learner))
    waiting = make_revision(course, DIARY, learner)
    paths = ["/diaries/", "/write/", f"/write/assignment/{assignment.pk}/", f"/write/diary/{revision.diary_id}/"]
    for path in [*paths, f"/diaries/{revision.diary_id}/", f"/diaries/{waiting.diary_id}/", "/progress/"]:
        page.goto(path)
        check_accessibility(page)
        assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"], path
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the Anki deck").click()
    assert download.value.suggested_filename == "akapen.apkg"
