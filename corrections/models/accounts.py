import hashlib
import secrets
from datetime import timedelta
from typing import ClassVar

from django.conf import settings
from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.auth.validators import UnicodeUsernameValidator
from django.db import models
from django.db.models.functions import Lower
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _


class Role(models.TextChoices):
    ADMIN = "admin", _("Admin")
    TEACHER = "teacher", _("Teacher")
    LEARNER = "learner", _("Learner")


class UserManager(BaseUserManager["User"]):
    def create_user(self, username: str, password: str | None = None, **fields: object) -> "User":
        """Without a password, the account waits for a one-time link."""
        user = self.model(username=User.normalize_username(username), **fields)
        user.set_password(password)
        user.save()
        return user

    def create_superuser(self, username: str, password: str | None = None) -> "User":
        """For Django's `createsuperuser`."""
        return self.create_user(username, password, role=Role.ADMIN)

    def get_by_natural_key(self, username: str | None) -> "User":
        # Phones capitalise the first letter.
        return self.alias(folded=Lower("username")).get(folded=Lower(models.Value(username)))


class User(AbstractBaseUser):
    username = models.CharField(_("username"), max_length=150, unique=True, validators=[UnicodeUsernameValidator()])
    name = models.CharField(_("name"), max_length=150, blank=True)
    role = models.CharField(_("role"), max_length=10, choices=Role, default=Role.LEARNER)
    language = models.CharField(_("interface language"), max_length=10, choices=settings.LANGUAGES, blank=True)
    shares_writing = models.BooleanField(_("let my corrected sentences improve the corrector"), default=False)
    is_active = models.BooleanField(default=True)
    date_joined = models.DateTimeField(default=timezone.now)

    objects: ClassVar[UserManager] = UserManager()

    USERNAME_FIELD = "username"

    class Meta:
        constraints = [
            models.UniqueConstraint(
                Lower("username"), name="username_in_any_case", violation_error_message=_("This username is taken.")
            )
        ]

    def __str__(self) -> str:
        return self.name or self.username

    @property
    def is_admin(self) -> bool:
        return self.role == Role.ADMIN

    @property
    def is_teacher(self) -> bool:
        """Admins count, since in a small school the admin also teaches. Nobody sees a class that is not theirs."""
        return self.role != Role.LEARNER

    @property
    def is_learner(self) -> bool:
        return self.role == Role.LEARNER


def digest(secret: str) -> str:
    """Links and tokens are stored by this, so that a copy of the database opens no account."""
    return hashlib.sha256(secret.encode()).hexdigest()


class OneTimeLink(models.Model):
    """Lets its holder choose a password: for `user`, or else for a new account with `role`."""

    LIFETIME = timedelta(days=7)

    digest = models.CharField(max_length=64, unique=True)
    user = models.ForeignKey(User, models.CASCADE, null=True, related_name="links")
    role = models.CharField(max_length=10, choices=Role, blank=True)
    expires = models.DateTimeField()

    def __str__(self) -> str:
        return f"Link for {self.user or self.role}"

    @classmethod
    def invite(cls, role: Role) -> str:
        """The path of a link that makes one account."""
        return cls._issue(role=role)

    @classmethod
    def set_up(cls) -> str:
        """The path of the link that makes the first admin. Only the latest works."""
        cls.objects.filter(role=Role.ADMIN).delete()
        return cls.invite(Role.ADMIN)

    @classmethod
    def reset(cls, user: User) -> str:
        """The path of a link that sets this user's password. Their earlier links stop working."""
        user.links.all().delete()
        return cls._issue(user=user)

    @classmethod
    def _issue(cls, **fields: object) -> str:
        secret = secrets.token_urlsafe(16)
        cls.objects.create(digest=digest(secret), expires=timezone.now() + cls.LIFETIME, **fields)
        return reverse("use_link", args=[secret])


class Attempt(models.Model):
    """One use of something that is rate-limited."""

    key = models.CharField(max_length=64, db_index=True)
    expires = models.DateTimeField()

    def __str__(self) -> str:
        return self.key
