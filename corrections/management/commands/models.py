from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from corrections.management.progress import job_bar
from corrections.management.site import SiteCommand
from corrections.models import ModelVersion
from corrections.models.versions import active_model, languages_with_models
from corrections.tasks.versions import prepare_model
from corrections.versions import activation, archives
from edits.errors import InputError
from edits.languages import get_language


class Command(SiteCommand):
    help = "Manages the correctors that were trained or imported here. `train` makes one."

    def add_arguments(self, parser: ArgumentParser) -> None:
        actions = parser.add_subparsers(dest="action", required=True)
        actions.add_parser("list", help="every version, and which are active")
        actions.add_parser("compare", help="measures it against the active one").add_argument("name")
        activate = actions.add_parser("activate", help="has it correct diaries from now on")
        activate.add_argument("name", help="such as ja-3")
        activate.add_argument("--even-if-worse", action="store_true")
        actions.add_parser("rollback", help="returns to the one that was active before").add_argument("lang")
        export = actions.add_parser("export", help="writes it as a zip file")
        export.add_argument("name")
        export.add_argument("file", type=Path)
        actions.add_parser("import", help="checks, adds and compares such a file").add_argument("file", type=Path)
        actions.add_parser("delete", help="erases one that is not active").add_argument("name")

    def handle(self, *, action: str, **options: Any) -> None:
        if "name" in options:
            options["version"] = next((v for v in ModelVersion.objects.all() if str(v) == options["name"]), None)
            if not options["version"]:
                raise InputError(f"There is no model {options['name']}: `models list` shows them.")
        try:
            getattr(self, f"handle_{action}")(**options)
        except OSError as error:
            raise InputError(f"Cannot use {error.filename or 'the disk'}: {error.strerror}.") from error

    def handle_list(self, **_: Any) -> None:
        for version in ModelVersion.objects.reverse():
            state = "withdrawn" if version.withdrawn else "ready" if version.ready else "unfinished"
            self.stdout.write(f"{version}\t{version.created_at:%Y-%m-%d}\t{state}\t{measured(version)}")
        for code in languages_with_models():
            self.say_active(code)

    def handle_compare(self, version: ModelVersion, **_: Any) -> None:
        with job_bar() as watch:
            prepare_model.run_here(watch, version_id=version.pk)
        version.refresh_from_db()
        self.stdout.write(f"{version}: {measured(version)}")

    def handle_activate(self, version: ModelVersion, even_if_worse: bool, **_: Any) -> None:
        activation.activate(version, even_if_worse)
        self.say_active(version.language)

    def handle_rollback(self, lang: str, **_: Any) -> None:
        if not (version := activation.active_version(get_language(lang).code)):
            raise InputError(f"No trained model is active for {lang}, so there is nothing to roll back.")
        activation.roll_back(version)
        self.say_active(lang)

    def handle_export(self, version: ModelVersion, file: Path, **_: Any) -> None:
        activation.check_usable(version)
        with file.open("xb") as stream:
            archives.write_archive(version, stream)
        self.stdout.write(f"Wrote {file}.")

    def handle_import(self, file: Path, **_: Any) -> None:
        with file.open("rb") as stream:
            self.handle_compare(archives.read_archive(stream, file.name))

    def handle_delete(self, version: ModelVersion, name: str, **_: Any) -> None:
        activation.delete_version(version)
        self.stdout.write(f"Deleted {name}.")

    def say_active(self, code: str) -> None:
        model = active_model(code)
        self.stdout.write(f"Active for {code}: {model[1] if model else 'none'}")


def measured(version: ModelVersion) -> str:
    found = version.comparison
    if not version.verdict:
        return "too little held-out text to compare" if found else "not compared"
    ours, theirs, gain = found["ours"]["f0.5"]["value"], found["theirs"]["f0.5"]["value"], found["gain"]
    return (
        f"{version.verdict}: F0.5 {ours:.3f} against {theirs:.3f} for {found['rival'] or 'no corrector'} on "
        f"{found['sentences']} sentences (95% interval of the gain {gain['low']:+.3f} to {gain['high']:+.3f})"
    )
