"""The school's own part of the corpus.

It is worked out from the diaries whenever it is needed and never stored, so it holds a learner's text for exactly
as long as they opt in, and a review for exactly as long as it stays sent.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby

from django.db.models import Prefetch, QuerySet

from corrections.corpus.importing import HELD_OUT_ONE_IN
from corrections.models import Correction, Diary, Remark, Revision
from edits.edit import Edit, apply_edits
from edits.files import Pair
from smt.verifier.verdicts import Verdict

NAME = "This school's reviewed diaries"
TERMS = "Private: shared by learners to improve this school's corrector"
HEAVIEST = 3.0  # a pair counts once, and once more for each correction in it that its writer found helpful


@dataclass
class Passage:
    """A sentence, or several that one edit joins, and the edits in it."""

    start: int
    end: int
    corrections: list[Correction] = field(default_factory=list)

    def decided(self, decision: str) -> list[Correction]:
        return [correction for correction in self.corrections if correction.decision == decision]


@dataclass(frozen=True)
class ReviewedDiary:
    diary_id: int
    learner_id: int
    pairs: list[Pair]
    verdicts: list[Verdict]

    @property
    def held_out(self) -> bool:
        return self.learner_id % HELD_OUT_ONE_IN == 0


def shared_diaries(language: str) -> QuerySet[Diary]:
    return Diary.objects.filter(course__language=language, learner__shares_writing=True)


def shared_revisions() -> QuerySet[Revision]:
    return Revision.objects.filter(stage=Revision.Stage.SENT, diary__learner__shares_writing=True)


def reviewed_diaries(language: str, containing: str = "") -> Iterator[ReviewedDiary]:
    revisions = shared_revisions().filter(diary__course__language=language)
    if containing:
        matching = revisions.filter(text__icontains=containing).values("diary")
        revisions = revisions.filter(diary__in=matching)
    corrections = Prefetch("corrections", Correction.objects.select_related("uptake"))
    related = revisions.select_related("diary").prefetch_related(corrections, "remarks").order_by("diary_id", "number")
    for diary, group in groupby(related.iterator(chunk_size=200), key=lambda revision: revision.diary):
        reviewed = ReviewedDiary(diary.pk, diary.learner_id, [], [])
        learnt: set[str] = set()  # a sentence that comes back unchanged counts once
        for revision in group:
            _learn(revision, reviewed, learnt)
        yield reviewed


def passages(revision: Revision) -> list[Passage]:
    found = [Passage(start, end) for start, end in revision.sentences]
    found += [Passage(*revision.sentence_around(each.start, each.end), [each]) for each in revision.corrections.all()]
    joined: list[Passage] = []
    for passage in sorted(found, key=lambda passage: (passage.start, passage.end)):
        if joined and passage.start < joined[-1].end:
            joined[-1].end = max(joined[-1].end, passage.end)
            joined[-1].corrections += passage.corrections
        else:
            joined.append(passage)
    return joined


def _learn(revision: Revision, reviewed: ReviewedDiary, learnt: set[str]) -> None:
    writer = str(reviewed.learner_id)
    for passage in passages(revision):
        sentence = revision.text[passage.start : passage.end]
        if sentence in learnt:
            continue
        pair, verdicts = _pair(revision, passage, writer), list(_verdicts(sentence, passage, writer))
        reviewed.pairs.extend([pair] if pair else [])
        reviewed.verdicts.extend(verdicts)
        if pair or verdicts:
            learnt.add(sentence)


def _pair(revision: Revision, passage: Passage, writer: str) -> Pair | None:
    accepted, undecided = passage.decided(Correction.Decision.ACCEPTED), passage.decided(Correction.Decision.PENDING)
    remarks = {each.kind for each in revision.remarks.all() if each.start < passage.end and passage.start < each.end}
    if Remark.Kind.UNCLEAR in remarks or (not accepted and (undecided or Remark.Kind.COMMENT in remarks)):
        return None  # nothing says that it was right
    edits = [each.edit.shifted(-passage.start) for each in accepted]
    # A likely suggestion that was left undecided goes on both sides, so the pair neither makes it nor refuses it.
    aside: list[Edit] = []
    for edit in (each.edit.shifted(-passage.start) for each in undecided if not each.doubtful):
        if not any(map(edit.overlaps, [*edits, *aside])):
            aside.append(edit)
    sentence = revision.text[passage.start : passage.end]
    source, target = (" ".join(apply_edits(sentence, applied).split()) for applied in (aside, aside + edits))
    votes = sum(hasattr(each, "uptake") and each.uptake.helpful for each in accepted)
    return Pair(source, target, min(1.0 + votes, HEAVIEST), writer) if source and target else None


def _verdicts(sentence: str, passage: Passage, writer: str) -> Iterator[Verdict]:
    for each in passage.corrections:
        if each.origin == Correction.Origin.CORRECTOR and each.decision != Correction.Decision.PENDING:
            suggested = Edit(each.start - passage.start, each.end - passage.start, each.suggested)
            accepted = each.decision == Correction.Decision.ACCEPTED and not each.rewritten
            yield Verdict(sentence, suggested, accepted, writer)
