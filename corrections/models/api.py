import secrets

from django.db import models
from django.utils.translation import gettext_lazy as _

from corrections.models.accounts import User, digest


def may_use_api(user: User) -> bool:
    return user.is_teacher or user.courses_joined.filter(api_allowed=True, archived=False).exists()


class ApiToken(models.Model):
    user = models.ForeignKey(User, models.CASCADE, related_name="tokens")
    name = models.CharField(_("what it is for"), max_length=60)
    digest = models.CharField(max_length=64, unique=True)
    created = models.DateTimeField(auto_now_add=True)
    last_used = models.DateTimeField(null=True)

    class Meta:
        ordering = ["created"]

    def __str__(self) -> str:
        return self.name

    @classmethod
    def issue(cls, user: User, name: str) -> str:
        """The token itself, which cannot be shown again."""
        secret = secrets.token_hex(20)
        cls.objects.create(user=user, name=name, digest=digest(secret))
        return secret


class TextCheck(models.Model):
    """Carries a text to a worker and its answer back. It lives only while the request waits."""

    language = models.CharField(max_length=3)
    text = models.TextField()
    answer = models.JSONField(null=True)
    created = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"Check {self.pk}"
