"""One learner's figures in one class, from the errors that a teacher confirmed."""

from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import NamedTuple

from django.db.models import Count, Max, Min, Q, QuerySet, Sum
from django.template.defaultfilters import date
from django.utils.translation import gettext as _

from corrections.models import Correction, Course, Revision, Uptake, User
from corrections.models.reviews import CorrectionQuerySet
from corrections.templatetags.akapen import counts_words, error_type, local
from corrections.templatetags.charts import Datum
from importance.bands import BAND_NAMES, Band

CHARTED_DIARIES = 30
CHARTED_TYPES = 8
PRACTISED_TYPES = 3
COMPARED_DIARIES = 3  # at each end, since one diary says little


class Tally(NamedTuple):
    submitted_at: datetime
    length: int
    errors: int


def error_rate(tallies: list[Tally]) -> float:
    """Errors in 100 words or characters."""
    return 100 * sum(tally.errors for tally in tallies) / (sum(tally.length for tally in tallies) or 1)


@dataclass
class Progress:
    learner: User
    course: Course
    for_teacher: bool = False  # who also counts the errors that were kept back from the learner

    @property
    def revisions(self) -> QuerySet[Revision]:
        return Revision.objects.filter(diary__learner=self.learner, diary__course=self.course)

    @property
    def errors(self) -> CorrectionQuerySet:
        own = Correction.objects.filter(revision__in=self.revisions)
        return (own.confirmed() if self.for_teacher else own.delivered().filter(repeated=False)).order_by()

    @property
    def studied(self) -> CorrectionQuerySet:
        """The errors whose answers the learner has been shown, so that showing them again gives nothing away."""
        read = self.errors.delivered().filter(revision__feedback__read_at__isnull=False)
        return read.filter(uptake__hint__in=Uptake.Hint.values) if self.course.hint_mode else read

    @cached_property
    def written(self) -> dict[str, int]:
        """How many diaries, and their length as first submitted."""
        return self.revisions.filter(number=1).aggregate(diaries=Count("pk"), length=Sum("length", default=0))

    @cached_property
    def tallies(self) -> list[Tally]:
        """Each diary as it was first reviewed, oldest first. Later revisions were written with the answers at hand."""
        reviewed = self.revisions.filter(stage=Revision.Stage.SENT)
        firsts = reviewed.filter(pk__in=reviewed.values("diary").annotate(first=Min("pk")).order_by().values("first"))
        errors = dict(self.errors.values_list("revision").annotate(Count("pk")))
        rows = firsts.order_by("submitted_at", "pk").values_list("pk", "submitted_at", "length")
        return [Tally(submitted_at, length, errors.get(pk, 0)) for pk, submitted_at, length in rows]

    @property
    def rate_name(self) -> str:
        words = counts_words(self.course.language)
        return _("Corrections per 100 words") if words else _("Corrections per 100 characters")

    @property
    def rates(self) -> list[Datum]:
        return [
            Datum(date(tally.submitted_at.astimezone(self.course.zone), "MONTH_DAY_FORMAT"), error_rate([tally]))
            for tally in self.tallies[-CHARTED_DIARIES:]
        ]

    @property
    def then_and_now(self) -> tuple[float, float] | None:
        """The rate in the first few diaries and in the latest few, once those are different diaries."""
        if len(self.tallies) < 2 * COMPARED_DIARIES:
            return None
        return error_rate(self.tallies[:COMPARED_DIARIES]), error_rate(self.tallies[-COMPARED_DIARIES:])

    @cached_property
    def type_counts(self) -> list[tuple[str, int]]:
        """The commonest first."""
        counts = self.errors.values_list("error_type").annotate(count=Count("pk"))
        return list(counts.order_by("-count", "error_type"))

    @property
    def types(self) -> list[Datum]:
        counts = self.type_counts[:CHARTED_TYPES]
        return [Datum(local(error_type(code, self.course.language).name), count) for code, count in counts]

    @cached_property
    def to_practise(self) -> list[Correction]:
        """The latest example of each of the commonest types that came up more than once."""
        codes = [code for code, count in self.type_counts if count > 1 and code != "OTHER"][:PRACTISED_TYPES]
        latest = self.studied.filter(error_type__in=codes).order_by().values("error_type").annotate(last=Max("pk"))
        examples = Correction.objects.filter(pk__in=latest.values("last")).select_related("revision")
        return sorted(examples, key=lambda example: codes.index(example.error_type))

    @cached_property
    def bands(self) -> list[Datum]:
        counts = self.errors.with_band().aggregate(
            **{band.name: Count("pk", filter=Q(band_in_force=band)) for band in Band}
        )
        return [Datum(local(BAND_NAMES[band]), counts[band.name]) for band in reversed(Band)]

    @cached_property
    def hints_solved(self) -> int:
        return Uptake.objects.filter(correction__revision__in=self.revisions, hint=Uptake.Hint.SOLVED).count()
