"""A class in each language to look around in. The diaries are model-written."""

from importlib.resources import files

from django.db import transaction
from django.utils.crypto import get_random_string

from corrections.models import Course, Diary, Role, User
from corrections.models.courses import JOIN_CODE_ALPHABET
from corrections.tasks.diaries import submit
from edits.errors import InputError

CLASSES = {"en": "English diaries (demo)", "ja": "日本語の日記 (demo)"}
LEARNERS_IN_A_CLASS = 3


def demo_diaries(language: str) -> list[tuple[str, str]]:
    """Titles and texts."""
    entries = files(__name__).joinpath(f"{language}.txt").read_text("utf-8").strip().split("\n\n")
    return [(title, text) for title, _, text in (entry.partition("\n") for entry in entries)]


@transaction.atomic
def add_demo() -> list[str]:
    """Adds what is missing, gives each demo account a new password, and returns a line to print for each."""
    teacher = _account("demo-teacher", "Demo teacher", Role.TEACHER)
    accounts = [teacher]
    for language, name in CLASSES.items():
        learners = [
            _account(f"demo-{language}{number}", f"Demo learner {language}{number}", Role.LEARNER)
            for number in range(1, LEARNERS_IN_A_CLASS + 1)
        ]
        accounts += learners
        if not teacher.courses_taught.filter(language=language).exists():
            course = teacher.courses_taught.create(name=name, language=language)
            _fill(course, learners)
    return [f"  {user.username:14}{_new_password(user)}" for user in accounts]


def _account(username: str, name: str, role: Role) -> User:
    user, _ = User.objects.get_or_create(username=username, defaults={"name": name, "role": role})
    if user.role != role:
        raise InputError(f"The demo needs the username {username}, which somebody else has.")
    return user


def _fill(course: Course, learners: list[User]) -> None:
    course.learners.add(*learners)
    for index, (title, text) in enumerate(demo_diaries(course.language)):
        submit(Diary.objects.create(course=course, learner=learners[index % len(learners)], title=title), text)


def _new_password(user: User) -> str:
    password = get_random_string(12, JOIN_CODE_ALPHABET.lower())
    user.set_password(password)
    user.save()
    return password
