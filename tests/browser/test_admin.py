from django.urls import reverse
from playwright.sync_api import expect

from corrections.models import CorpusImport, Diary, ModelVersion, Role
from corrections.tasks.diaries import submit
from tests.dumps import SAMPLE, house_style_dump
from tests.factories import accept_and_send, make_course, make_learner, make_revision, make_user
from tests.servers import wait_for

PATIENCE = 300_000  # milliseconds, for training
PHONE = {"width": 360, "height": 740}


def test_from_an_upload_to_a_diary_corrected_by_the_new_model_and_back(
    open_page, worker, check_accessibility, tmp_path
):
    admin = make_user(Role.ADMIN)
    course = make_course(admin, language="ja")
    page = open_page(admin, reverse("corpus"))

    def suggested():
        """What the review page shows on a new diary."""
        diary = Diary.objects.create(course=course, learner=make_learner(course))
        revision = submit(diary, "母は今日、家でコーヒーを飲みました。")
        wait_for(lambda: revision.job.refresh_from_db() or not revision.job.unfinished)
        assert revision.job.state == "done"
        page.goto(reverse("review", args=[revision.pk]))
        return set(page.locator("#likely ins").all_inner_texts())

    page.get_by_label("Corpus file").set_input_files(house_style_dump(tmp_path / "dump.dat", entries=60))
    page.get_by_role("button", name="Import").click()
    page.get_by_role("link", name="Train a model").click(timeout=PATIENCE)
    page.get_by_role("button", name="Start training").click()
    expect(page.locator(".job")).to_be_visible()
    check_accessibility(page)
    page.locator("#verdict, .job .error").wait_for(timeout=PATIENCE)
    expect(page.locator("#verdict")).to_contain_text("It measured better")
    expect(page.locator(".examples ins").first).to_have_text("珈琲")
    check_accessibility(page)

    page.get_by_role("button", name="Activate").click()
    expect(page.locator("#active")).to_contain_text(str(ModelVersion.objects.get()))
    assert "珈琲" in suggested()

    page.get_by_role("link", name="Models").click()
    page.get_by_role("button", name="Roll back").click()
    expect(page.locator("#active").get_by_role("row", name="Japanese")).to_contain_text("The starter")
    assert "珈琲" not in suggested()


def test_every_page_is_accessible_and_fits_a_phone(open_page, run_jobs, check_accessibility):
    admin = make_user(Role.ADMIN)
    course = make_course()
    accept_and_send(make_revision(course, learner=make_learner(course, shares_writing=True)))
    page = open_page(admin, reverse("corpus"), viewport=PHONE)
    page.get_by_label("Corpus file").set_input_files(SAMPLE)
    page.get_by_role("button", name="Import").click()
    expect(page.get_by_text("No worker is running")).to_be_visible()
    run_jobs()
    expect(page.locator("#rejected tbody th")).to_have_text(["9", "10"])

    for path in [
        *map(reverse, ["status", "corpus", "models", "model_train", "people", "people_learners", "people_classes"]),
        reverse("corpus_import", args=[CorpusImport.objects.get().pk]),
        reverse("corpus_language", args=["ja"]),
        reverse("corpus_search", args=["ja"]),
        reverse("move_class", args=[course.pk]),
    ]:
        page.goto(path)
        page.evaluate("document.querySelectorAll('details').forEach(each => { each.open = true })")
        check_accessibility(page)
        assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"], path
