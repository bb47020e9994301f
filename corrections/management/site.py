from corrections.management.base import LibraryCommand
from corrections.storage.upgrade import prepare_database


class SiteCommand(LibraryCommand):
    """Works on the stored data, which it first makes or brings up to date."""

    def prepare(self) -> None:
        prepare_database()
