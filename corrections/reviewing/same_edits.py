"""The same suggestion in many diaries, which a teacher can decide once."""

from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from itertools import groupby
from operator import attrgetter
from secrets import token_hex
from typing import NamedTuple

from django.db.models import Case, Count, Q, QuerySet, When

from corrections.models import Correction, Revision, User
from corrections.reviewing.actions import decide
from corrections.reviewing.queue import ReviewQueue
from corrections.reviewing.sitting import ConflictError, Sitting

REACH = 200  # diaries from the front of the queue: more than one sitting's work, and a bound on the search
MOST_AT_ONCE = 30  # sentences that one decision may cover, so that each of them is still read


class Change(NamedTuple):
    original: str
    replacement: str
    error_type: str

    @classmethod
    def of(cls, correction: Correction) -> "Change":
        return cls(correction.original, correction.replacement, correction.error_type)


def _undecided(queue: ReviewQueue, also: Revision | None = None) -> QuerySet[Correction]:
    revisions = [*queue.waiting().values_list("pk", flat=True)[:REACH], *([also.pk] if also else [])]
    pending = Correction.objects.filter(revision__in=revisions, decision=Correction.Decision.PENDING)
    return pending.filter(doubtful=False, repeated=False).order_by()


def elsewhere(queue: ReviewQueue, revision: Revision, corrections: Sequence[Correction]) -> Counter[Change]:
    """In how many other diaries each of these changes is waiting."""
    others = _undecided(queue).exclude(revision=revision).filter(original__in={c.original for c in corrections})
    counts = others.values_list(*Change._fields).annotate(Count("revision", distinct=True))
    return Counter({Change(*change): count for *change, count in counts})


def commonest(queue: ReviewQueue, limit: int) -> list[list[Correction]]:
    """The groups of equal suggestions that stand in the most diaries."""
    undecided = _undecided(queue)
    counted = undecided.values(*Change._fields).annotate(diaries=Count("revision", distinct=True))
    top = counted.filter(diaries__gt=1).order_by("-diaries", *Change._fields).values_list(*Change._fields)[:limit]
    return _grouped(undecided, [Change(*change) for change in top])


def like(queue: ReviewQueue, correction: Correction) -> list[Correction]:
    itself_first = Case(When(pk=correction.pk, then=0), default=1)
    return _grouped(_undecided(queue, also=correction.revision), [Change.of(correction)], itself_first)[0]


def _grouped(undecided: QuerySet[Correction], changes: list[Change], *order: Case) -> list[list[Correction]]:
    wanted = Q(*(Q(**change._asdict()) for change in changes), _connector=Q.OR) if changes else Q(pk=None)
    groups: dict[Change, list[int]] = {change: [] for change in changes}
    for pk, *change in (
        undecided.filter(wanted).order_by(*order, "revision_id", "start").values_list("pk", *Change._fields)
    ):
        groups[Change(*change)].append(pk)
    shown = [pks[:MOST_AT_ONCE] for pks in groups.values()]
    with_writers = Correction.objects.prefetch_related("revision__diary__learner", "revision__diary__course")
    rows = with_writers.in_bulk([pk for pks in shown for pk in pks])
    return [[rows[pk] for pk in pks] for pks in shown]


def decide_all(
    corrections: Sequence[Correction], decision: str, teacher: User, page: str, seen: Mapping[str, int]
) -> list[Correction]:
    """Returns those that were decided. A diary that someone has dealt with in the meantime is left alone."""
    decided: list[Correction] = []
    for revision, its in groupby(sorted(corrections, key=attrgetter("revision_id")), attrgetter("revision")):
        sitting = Sitting(revision, teacher, page, seen)
        with suppress(ConflictError):
            with sitting.step(token_hex(8)):
                rows = list(revision.corrections.filter(pk__in=[correction.pk for correction in its]))
                decide(sitting, rows, decision)
            decided += rows
    return decided
