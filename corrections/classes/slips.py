"""One-time links that a teacher hands to learners, on paper or in a message."""

from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import get_random_string

from corrections.access import resettable_learners
from corrections.models import OneTimeLink, User
from corrections.models.accounts import digest
from corrections.models.courses import JOIN_CODE_ALPHABET


def link_secret(teacher_pk: int, code: str) -> str:
    """It names the teacher, and its colon keeps it out of the address for other links, which checks no teacher."""
    return f"{teacher_pk}:{code.lower()}"


def issue_slips(teacher: User, learners: list[User]) -> list[str]:
    """A path for each learner, short enough to type. Earlier slips stay good, since they may be printed already."""
    codes = ["-".join(get_random_string(4, JOIN_CODE_ALPHABET.lower()) for _ in range(4)) for _learner in learners]
    expires = timezone.now() + OneTimeLink.LIFETIME
    OneTimeLink.objects.bulk_create(
        OneTimeLink(digest=digest(link_secret(teacher.pk, code)), user=learner, expires=expires)
        for learner, code in zip(learners, codes, strict=True)
    )
    return [reverse("use_slip", args=[teacher.pk, code]) for code in codes]


def slip_owner(teacher_pk: int, code: str) -> User | None:
    """Nobody, once the learner has joined someone else's class or the teacher has left: a link may have been kept."""
    teacher = User.objects.filter(pk=teacher_pk, is_active=True).first()
    stored = digest(link_secret(teacher_pk, code))
    return resettable_learners(teacher).filter(links__digest=stored).first() if teacher else None
