"""The diaries that wait for a teacher, across their classes."""

from collections import Counter, defaultdict
from dataclasses import dataclass

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils.http import urlencode

from corrections.models import Correction, Course, Revision, User

ORDERS = {"importance": "queued_as_of", "time": "submitted_at"}


@dataclass(frozen=True)
class ReviewQueue:
    """Both orders are by a time that is fixed when a diary is scored, so every diary reaches the front."""

    teacher: User
    course: int | None = None
    order: str = "importance"

    @property
    def query_string(self) -> str:
        """Carries the teacher's choice from one diary to the next."""
        chosen = {"class": self.course or "", "order": self.order if self.order != "importance" else ""}
        query = urlencode({name: value for name, value in chosen.items() if value})
        return f"?{query}" if query else ""

    def courses(self) -> QuerySet[Course]:
        courses = self.teacher.courses_taught.filter(archived=False)
        return courses.filter(pk=self.course) if self.course else courses

    def waiting(self) -> QuerySet[Revision]:
        # Asked row by row, so that the database walks the queue's index and not every diary ever written.
        mine = Exists(self.courses().filter(diaries=OuterRef("diary")))
        return Revision.objects.filter(mine, stage=Revision.Stage.WAITING).order_by(ORDERS[self.order], "pk")

    def after(self, revision: Revision) -> Revision | None:
        """The next diary. Those that were skipped come round again at the end."""
        field = ORDERS[self.order]
        place = getattr(revision, field)
        others = self.waiting().exclude(pk=revision.pk)
        behind = Q(**{f"{field}__gt": place}) | Q(**{field: place, "pk__gt": revision.pk})
        return others.filter(behind).first() or others.first()


def band_counts(revisions: list[Revision]) -> dict[int, list[tuple[int, int]]]:
    """For each revision, how many new and likely edits it has in each band, the highest band first."""
    likely = Correction.objects.filter(revision__in=revisions, doubtful=False, repeated=False)
    standing = likely.exclude(decision=Correction.Decision.REJECTED).only("revision", "scored_band", "teacher_band")
    counts: defaultdict[int, Counter[int]] = defaultdict(Counter)
    for correction in standing:
        if correction.band is not None:
            counts[correction.revision_id][correction.band] += 1
    return {pk: sorted(bands.items(), reverse=True) for pk, bands in counts.items()}
