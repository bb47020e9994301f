from django.conf import settings
from django.core.management import call_command


def prepare_database() -> None:
    settings.DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)
    call_command("migrate", verbosity=0, skip_checks=True)
