"""Fills the database with classes of thirty whose diaries have been corrected, and mostly reviewed."""

import random
from datetime import timedelta
from functools import cache

from django.db import connection, transaction
from django.utils import timezone

from corrections.models import Correction, Diary, Feedback, Revision
from edits.languages import get_language
from edits.marked import unmark
from edits.sentences import sentence_spans
from tests.factories import make_assignment, make_course, make_learner, suggestions

CLASS_SIZE = 30
SENTENCES = [
    "Last weekend I [go→went] to the {} with my older sister.",
    "We [was→were] very tired, because the way to the {} was long.",
    "There were so many [person→people] in front of the {} that we had to wait.",
    "My friend [borrowed→lent] me a camera, and I took pictures of the {}.",
    "After lunch we walked to [→the ]{} and talked about our plans.",
    "I [could→couldn't] find the {}, so I asked a policeman.",
    "We arrived [to→at] the {} just before it closed.",
    "I had never seen such a beautiful [{0}s→{0}] before.",
    "It began to rain while we were resting near the {}.",
    "I hope that I can visit the {} again next year.",
]
PLACES = ["park", "museum", "station", "temple", "market", "library", "castle", "beach", "garden", "theatre"]


@cache
def specimen(number):
    """One of fifty diaries of ten sentences and eight edits: its revision's fields, and its corrections'."""
    chance = random.Random(number)
    marked = " ".join(sentence.format(chance.choice(PLACES)) for sentence in chance.sample(SENTENCES, 10))
    text, english = unmark(marked)[0], get_language("en")
    rows = suggestions(marked)
    for row in rows:
        row.original, row.suggested = row.edit.original(text), row.replacement
        row.importance = chance.random()
        row.scored_band, row.reason = int(3 * row.importance), "form"
    return {"text": text, "sentences": sentence_spans(text, english), "length": english.length(text)}, rows


@transaction.atomic
def enrol(teacher, learners, diaries, waiting):
    chance = random.Random(learners)
    for first in range(0, learners, CLASS_SIZE):
        course = make_course(teacher, f"Class {learners}-{first}")
        members = [make_learner(course) for _ in range(min(CLASS_SIZE, learners - first))]
        for weeks_ago in reversed(range(diaries)):
            _write_week(teacher, course, members, weeks_ago, weeks_ago >= waiting, chance)


def _write_week(teacher, course, members, weeks_ago, sent, chance):
    assignment = make_assignment(course, f"Week {weeks_ago}")
    times = [timezone.now() - timedelta(weeks=weeks_ago + chance.random()) for _ in members]
    specimens = [specimen(chance.randrange(50)) for _ in members]
    diaries = Diary.objects.bulk_create(
        Diary(course=course, learner=learner, assignment=assignment, created_at=at)
        for learner, at in zip(members, times, strict=True)
    )
    revisions = Revision.objects.bulk_create(
        Revision(diary=diary, submitted_at=at, queued_as_of=at, stage="sent" if sent else "waiting", **fields)
        for diary, at, (fields, _) in zip(diaries, times, specimens, strict=True)
    )
    if sent:
        Feedback.objects.bulk_create(Feedback(revision=r, teacher=teacher, sent_at=r.submitted_at) for r in revisions)

    # The ORM would take a minute over the 288,000 corrections of the larger school.
    fields = [field for field in Correction._meta.concrete_fields if not field.primary_key]
    decided = {"decision": "accepted", "decided_by_id": teacher.pk, "delivery": "shown"}
    comment = {"comment": "Check the verb.", "commented_by_id": teacher.pk}
    values = [
        vars(row)
        | {"revision_id": revision.pk}
        | (decided | {"rank": rank} | ({} if rank else comment) if sent else {})
        for revision, (_, rows) in zip(revisions, specimens, strict=True)
        for rank, row in enumerate(rows)
    ]
    columns, places = ", ".join(f'"{field.column}"' for field in fields), ", ".join(["%s"] * len(fields))
    with connection.cursor() as cursor:
        insert = f"INSERT INTO {Correction._meta.db_table} ({columns}) VALUES ({places})"
        cursor.executemany(insert, [[row[field.attname] for field in fields] for row in values])
