"""Turning a roster into a class. A username in the file is only a wish: it never reaches an existing account."""

import re
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass
from itertools import count

import regex
from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX, make_password
from django.db import IntegrityError, transaction
from django.db.models import QuerySet
from django.utils.text import slugify

from corrections.classes.roster_file import Entry, name_key
from corrections.models import Course, Enrolment, Role, User

RETRIES = 5
# Excel writes "?" for what its CSV encoding lacks, such as 𠮷, and a very short file's encoding can be misjudged.
GARBLED = regex.compile(r"[?\ufffd†‡‰—…‚„ƒˆ˜\xa1-\xb6\xb8-\xbf]|\p{Latin}\p{Han}|\p{Hangul}\p{Latin}")


@dataclass(frozen=True)
class Admission:
    """What importing will do for one row."""

    entry: Entry
    username: str
    known: Enrolment | None = None  # the learner's place in this class, or in another of the teacher's
    namesake: bool = False  # someone in the class has this name under another ID

    @property
    def renamed(self) -> bool:
        return bool(self.known and name_key(self.known.learner.name) != name_key(self.entry.name))

    @property
    def damaged(self) -> bool:
        return bool(GARBLED.search(self.entry.name))


def plan(entries: list[Entry], course: Course, teacher: User) -> list[Admission]:
    enrolments = list(course.enrolments.select_related("learner").order_by("pk"))
    known = _in_class(entries, enrolments)
    unlisted = {name_key(enrolment.learner.name) for enrolment in set(enrolments) - set(known.values())}
    others = Enrolment.objects.filter(course__teachers=teacher, learner__role=Role.LEARNER, learner__is_active=True)
    others = others.filter(student_id__in={entry.student_id for entry in entries} - {""})
    others = others.exclude(learner__enrolments__course=course).select_related("learner", "course")
    elsewhere = {(enrolment.student_id, name_key(enrolment.learner.name)): enrolment for enrolment in others}
    taken = {username.lower() for username in User.objects.values_list("username", flat=True)}
    admissions = []
    listed: set[int] = set()  # a learner with two IDs in other classes must not answer for a namesake's row too
    for entry in entries:
        enrolment = known.get(entry) or elsewhere.get((entry.student_id, name_key(entry.name)))
        if enrolment and enrolment.learner_id not in listed:
            listed.add(enrolment.learner_id)
            admissions.append(Admission(entry, enrolment.learner.username, enrolment))
        else:
            admissions.append(Admission(entry, _free_username(entry, taken), namesake=name_key(entry.name) in unlisted))
            taken.add(admissions[-1].username)
    return admissions


def _in_class(entries: list[Entry], enrolments: list[Enrolment]) -> dict[Entry, Enrolment]:
    """By student ID, or else by name. Each learner answers for one row, since two can share a name."""
    by_id = {enrolment.student_id: enrolment for enrolment in enrolments if enrolment.student_id}
    found = {entry: by_id[entry.student_id] for entry in entries if entry.student_id in by_id}
    matched = set(found.values())
    namesakes = defaultdict(list)
    for enrolment in enrolments:
        if enrolment not in matched:
            namesakes[name_key(enrolment.learner.name)].append(enrolment)
    for entry in entries:
        candidates = namesakes[name_key(entry.name)]
        match = next((each for each in candidates if not (each.student_id and entry.student_id)), None)
        if match and entry not in found:
            candidates.remove(match)
            found[entry] = match
    return found


def _free_username(entry: Entry, taken: set[str]) -> str:
    """One that any keyboard can type."""
    student_id = entry.student_id if len(entry.student_id) > 3 else ""  # shorter ones only number the rows
    wishes = [entry.username, student_id, slugify(entry.name).replace("-", ".")]
    usable = [wish.lower() for wish in wishes if re.fullmatch(r"\w[\w.@+-]{0,99}", wish, re.ASCII)]
    if usable and usable[0] not in taken:
        return usable[0]
    numbered = (f"{usable[0]}-{number + 1}" if usable else f"learner{number}" for number in count(1))
    return next(username for username in numbered if username not in taken)


@transaction.atomic
def admit(entries: list[Entry], ticked: set[str], course: Course, teacher: User) -> int:
    """Adds the ticked rows and counts the newcomers. A new account has no password until its slip is used."""
    Course.objects.select_for_update().get(pk=course.pk)  # a second click waits, and then finds everyone in the class
    for _retry in range(RETRIES):
        with suppress(IntegrityError):  # another import, or a sign-up, has just taken one of the usernames
            return _enrol(plan(entries, course, teacher), ticked, course)
    return _enrol(plan(entries, course, teacher), ticked, course)


@transaction.atomic
def _enrol(admissions: list[Admission], ticked: set[str], course: Course) -> int:
    present, newcomers = [], []
    for admission in admissions:
        entry, known = admission.entry, admission.known
        if str(entry.row) not in ticked:  # planned all the same, so that the others get what the preview showed
            continue
        if known and known.course_id == course.pk:
            known.student_id = known.student_id or entry.student_id
            present.append(known)
        else:
            new = User(username=admission.username, name=entry.name, password=make_password(None))
            newcomers.append(
                Enrolment(course=course, learner=known.learner if known else new, student_id=entry.student_id)
            )
    Enrolment.objects.bulk_update(present, ["student_id"])
    accounts = [enrolment.learner for enrolment in newcomers if not enrolment.learner.pk]
    User.objects.bulk_create(sorted(accounts, key=User.get_username))  # in one order, or two imports could deadlock
    return len(Enrolment.objects.bulk_create(newcomers))


@transaction.atomic
def dismiss(enrolments: QuerySet[Enrolment]) -> None:
    """Their diaries stay. An account that a roster made, and that nobody has used, goes with its last class."""
    learners = list(enrolments.values_list("learner", flat=True))
    enrolments.delete()
    User.objects.filter(pk__in=learners, role=Role.LEARNER, last_login=None, enrolments=None, diaries=None).filter(
        password__startswith=UNUSABLE_PASSWORD_PREFIX
    ).delete()
