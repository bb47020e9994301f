from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings

from corrections.management.site import SiteCommand
from corrections.models import Correction
from edits.errors import InputError
from edits.languages import Language, get_language
from importance.graded import Graded, read_graded
from importance.model import weights_path


class Command(SiteCommand):
    help = "Refits the importance score to the bands that teachers overruled, and to any files of graded edits."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--lang", required=True, help="a language code, such as ja or en")
        parser.add_argument(
            "--graded", action="append", default=[], type=Path, metavar="FILE", help="before⇥after⇥grade⇥group lines"
        )
        parser.add_argument("--out", type=Path, metavar="DIR", help="write here, and leave the site as it is")
        mode = parser.add_mutually_exclusive_group()
        mode.add_argument("--reset", action="store_true", help="go back to the shipped weights")
        mode.add_argument(
            "--from-scratch", action="store_true", help="fit as the shipped weights were, with no teacher's bands"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        language = get_language(options["lang"])
        path = weights_path(options["out"] or settings.REFITS_DIR, language)
        if options["reset"]:
            if path.is_file():
                path.unlink()
            self.stdout.write(f"{language.name} is scored with the shipped weights.")
            return
        graded = [edit for file in options["graded"] for edit in read_graded(file)]
        if not options["from_scratch"]:
            graded += overruled(language)
            if not graded:
                raise InputError(f"No teacher has overruled a band in {language.name}, and no --graded file is given.")

        from importance import fitting  # loads torch

        model = (fitting.fit_from_scratch if options["from_scratch"] else fitting.refit)(graded, language)
        model.save(path)
        self.stdout.write(f"{model.about} Written to {path}.")
        if not options["out"]:
            self.stdout.write("Diaries that are not yet reviewed will be rescored. Sent feedback does not change.")


def overruled(language: Language) -> list[Graded]:
    """Each edit whose band a teacher chose, in its sentence."""
    corrections = (
        Correction.objects.filter(revision__diary__course__language=language.code, teacher_band__isnull=False)
        .exclude(decision=Correction.Decision.REJECTED)
        .exclude(repeated=True)
        .select_related("revision")
    )
    graded = []
    for correction in corrections:
        start, end = correction.revision.sentence_around(correction.start, correction.end)
        sentence = correction.revision.text[start:end]
        graded.append(Graded(sentence, correction.edit.shifted(-start).apply(sentence), correction.band or 0))
    return graded
