"""From an empty site to a learner reading feedback, with a real worker and the real models."""

from playwright.sync_api import expect

from corrections.models import Correction, OneTimeLink, Role
from tests.factories import make_course, make_learner

PASSWORD = "plum blossom 42"
PHONE = {"width": 360, "height": 740}
DIARIES = [
    ("ja", "私わ学生です。昨日、友達と電車を乗りました。", "わ", "は"),
    ("en", "She have two cat. Yesterday I go to the park.", "have", "has"),
]


def make_account(page, username, button):
    page.get_by_label("Name", exact=True).fill(username.title())
    page.get_by_label("Username").fill(username)
    page.get_by_label("Password", exact=True).fill(PASSWORD)
    page.get_by_label("Password confirmation").fill(PASSWORD)
    page.get_by_role("button", name=button).click()


def make_class(teacher, language):
    teacher.get_by_role("link", name="Classes", exact=True).first.click()
    teacher.get_by_role("link", name="New class").first.click()
    teacher.get_by_label("Class name").fill(f"Diaries in {language}")
    teacher.get_by_label("Language that the learners write in").select_option(language)
    teacher.get_by_role("button", name="Make the class").click()
    return teacher.locator("#join-code").inner_text()


def test_a_diary_in_each_language_goes_to_the_teacher_and_back(open_page, worker):
    teacher = open_page(None, OneTimeLink.invite(Role.TEACHER))
    make_account(teacher, "teacher", "Save and sign in")
    for language, text, wrong, right in DIARIES:
        learner = open_page(None, "/", viewport=PHONE)
        learner.get_by_role("link", name="Join a class").click()
        learner.get_by_label("Join code").fill(make_class(teacher, language))
        learner.get_by_role("button", name="Continue").click()
        make_account(learner, f"learner-{language}", "Join the class")
        learner.get_by_role("link", name="Write", exact=True).first.click()
        learner.locator("#id_title").fill(f"My {language} diary")
        learner.locator("#id_text").fill(text)
        learner.get_by_role("button", name="Submit to your teacher").click()
        expect(learner.locator("#state")).to_have_attribute("data-state", "waiting", timeout=180_000)

        teacher.get_by_role("link", name="Queue", exact=True).first.click()
        teacher.get_by_role("link", name=f"Learner-{language.title()}").click()
        entries = teacher.locator("#likely li.entry")
        listed = [Correction.objects.get(pk=entry.get_attribute("data-edit")) for entry in entries.all()]
        assert len(listed) >= 2
        assert [each.band for each in listed] == sorted((each.band for each in listed), reverse=True)

        kept = entries.nth([each.original for each in listed].index(wrong))
        kept.get_by_role("button", name="Accept").click()
        expect(kept).to_have_attribute("data-decision", "accepted")
        dropped = teacher.locator(f"#correction-{next(each.pk for each in listed if each.original != wrong)}")
        dropped.get_by_role("button", name="Reject").click()
        expect(dropped).to_have_attribute("data-decision", "rejected")
        kept.locator(".change").click()
        teacher.keyboard.press("c")
        teacher.keyboard.type("Look at this again.\n")
        expect(kept).to_contain_text("Look at this again.")

        learner.reload()
        expect(learner.locator("ins")).to_have_count(0)
        teacher.locator("#send").click()
        expect(teacher.get_by_text("Feedback sent to")).to_be_visible()
        learner.reload()
        expect(learner.get_by_text("Look at this again.")).to_be_visible()
        assert {each.strip() for each in learner.locator("ins").all_text_contents()} == {right}


def test_the_account_pages_are_accessible_and_fit_a_phone(open_page, check_accessibility):
    course = make_course(api_allowed=True)
    learner = make_learner(course)

    def check(page):
        check_accessibility(page)
        assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"], page.url

    page = open_page(viewport=PHONE)
    for path in ["/sign-in/", "/join/?code=WRONG", f"/join/?code={course.join_code}", OneTimeLink.set_up()]:
        page.goto(path)
        check(page)
    page = open_page(learner, viewport=PHONE)
    for path in ["/account/", "/account/password/", "/account/delete/", "/account/tokens/"]:
        page.goto(path)
        check(page)
    page.get_by_label("What it is for").fill("My phone")
    page.get_by_role("button", name="Make a token").click()
    expect(page.locator("#token-address")).to_contain_text("/v2")
    check(page)
