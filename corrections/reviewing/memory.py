"""What earlier reviews have to offer this one: the teacher's own comments, and the learner's habits."""

from collections import Counter

from django.db.models import Count

from corrections.models import Correction, Diary, Feedback, User

RECENT_COMMENTS = 500
OFFERED = 6
RECENT_DIARIES = 10
RECURRING = 2  # earlier diaries with an error of the type, so this is at least the third


def comment_bank(teacher: User, language: str) -> dict[str, list[str]]:
    """The teacher's comments by error type: the most used first, and of those the latest."""
    written = Correction.objects.filter(commented_by=teacher, revision__diary__course__language=language)
    uses = Counter(written.order_by("-pk").values_list("error_type", "comment")[:RECENT_COMMENTS])
    bank: dict[str, list[str]] = {}
    for (error_type, comment), _count in uses.most_common():
        bank.setdefault(error_type, []).append(comment)
    return {error_type: comments[:OFFERED] for error_type, comments in bank.items()}


def closing_comments(teacher: User, language: str) -> list[str]:
    """Overall comments that the teacher has used more than once, and so were not meant for one learner."""
    sent = Feedback.objects.filter(teacher=teacher, revision__diary__course__language=language).order_by("-pk")
    uses = Counter(sent.values_list("comment", flat=True)[:RECENT_COMMENTS])
    return [comment for comment, count in uses.most_common() if comment and count > 1][:OFFERED]


def recurring_errors(diary: Diary) -> dict[str, int]:
    """In how many of the learner's other recent diaries a teacher confirmed each type of error."""
    recent = Diary.objects.filter(learner=diary.learner_id, course=diary.course_id).exclude(pk=diary.pk)
    confirmed = Correction.objects.confirmed().filter(revision__diary__in=recent[:RECENT_DIARIES])
    counts = confirmed.exclude(error_type="OTHER").values_list("error_type").order_by()
    return dict(counts.annotate(diaries=Count("revision__diary", distinct=True)).filter(diaries__gte=RECURRING))
