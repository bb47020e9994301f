"""Rate limits that stop guessing but not a classroom, which shares one address."""

from dataclasses import dataclass
from datetime import timedelta

from django.conf import settings
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from corrections.models.accounts import Attempt, digest

TOO_MANY = _("Too many attempts. Wait a few minutes, then try again.")


@dataclass(frozen=True)
class Limit:
    name: str
    count: int
    minutes: int

    def reached(self, who: object) -> bool:
        return Attempt.objects.filter(key=self._key(who), expires__gt=timezone.now()).count() >= self.count

    def record(self, who: object) -> None:
        Attempt.objects.create(key=self._key(who), expires=timezone.now() + timedelta(minutes=self.minutes))

    def allows(self, who: object) -> bool:
        """Counts one attempt, unless there have been too many."""
        if self.reached(who):
            return False
        self.record(who)
        return True

    def _key(self, who: object) -> str:
        return digest(f"{self.name} {who}")


WRONG_PASSWORDS_BY_USER = Limit("password of", count=10, minutes=5)
WRONG_PASSWORDS_BY_ADDRESS = Limit("password from", count=400, minutes=5)
WRONG_CODES_BY_ADDRESS = Limit("code", count=200, minutes=5)
SIGN_UPS_BY_ADDRESS = Limit("sign-up", count=600, minutes=30)
SUBMISSIONS = Limit("submission", count=30, minutes=5)
CHECKS = Limit("check", count=60, minutes=1)


def client_address(request: HttpRequest) -> str:
    """Behind the HTTPS proxy, the address that it appended. Earlier ones are the client's own claims."""
    forwarded = request.headers.get("X-Forwarded-For", "") if settings.BEHIND_HTTPS else ""
    return forwarded.rpartition(",")[2].strip() or str(request.META["REMOTE_ADDR"])
