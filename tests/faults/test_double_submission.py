"""The same form, arriving several times at once at a real server."""

from concurrent.futures import ThreadPoolExecutor

from django.urls import reverse

from corrections.models import Feedback, Job, OneTimeLink, Revision, Role, User
from tests.factories import make_course, make_learner, make_revision
from tests.servers import Visitor

PASSWORD = "plum blossom 42"
NEW_ACCOUNT = {"name": "Hana", "username": "hana", "password1": PASSWORD, "password2": PASSWORD}


def post_at_once(site, url, forms, user=None):
    visitor = Visitor(site)
    visitor.get("/sign-in/")
    if user:
        user.set_password(PASSWORD)
        user.save()
        visitor.submit("/sign-in/", username=user.username, password=PASSWORD)

    def post(form):
        tab = Visitor(site)
        tab.cookies = visitor.cookies.copy()
        return tab.post(url, data=form, allow_redirects=False).status_code

    with ThreadPoolExecutor(len(forms)) as pool:
        statuses = list(pool.map(post, forms))
    assert max(statuses) < 500
    return statuses


def test_a_diary_is_handed_in_once(site):
    course = make_course()
    post_at_once(site, reverse("write", args=["class", course.pk]), [{"text": "Hello."}] * 6, make_learner(course))
    assert (Revision.objects.count(), Job.objects.count()) == (1, 1)


def test_feedback_is_sent_once(site):
    course = make_course()
    url = reverse("review_step", args=[make_revision(course).pk, "send"])
    post_at_once(site, url, [{"page": "one", "step": "send"}] * 6, course.teachers.get())
    assert Feedback.objects.count() == 1


def test_a_learner_joins_once(site):
    course = make_course()
    post_at_once(site, f"/join/?code={course.join_code}", [NEW_ACCOUNT] * 6)
    assert course.learners.count() == 1


def test_a_one_time_link_makes_one_account(site):
    forms = [NEW_ACCOUNT | {"username": f"admin{number}"} for number in range(6)]
    statuses = post_at_once(site, OneTimeLink.invite(Role.ADMIN), forms)
    assert (User.objects.count(), sorted(statuses)) == (1, [302, *[404] * 5])
