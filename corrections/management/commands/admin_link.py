from argparse import ArgumentParser
from typing import Any

from django.conf import settings

from corrections.management.site import SiteCommand
from corrections.models import OneTimeLink, Role, User
from edits.errors import InputError


class Command(SiteCommand):
    help = "Prints a one-time link that sets an admin's password, or that makes the first admin."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("username", nargs="?", help="needed only if there are several admins")

    def handle(self, *, username: str | None, **_: Any) -> None:
        admins = list(User.objects.filter(role=Role.ADMIN).order_by("username"))
        meant = [admin for admin in admins if not username or admin.username.lower() == username.lower()]
        if not admins:
            path = OneTimeLink.set_up()
        elif len(meant) == 1:
            User.objects.filter(pk=meant[0].pk).update(is_active=True)
            path = OneTimeLink.reset(meant[0])
        else:
            raise InputError(f"Name one of the admins: {', '.join(admin.username for admin in admins)}.")
        self.stdout.write(settings.SITE_URL + path)
