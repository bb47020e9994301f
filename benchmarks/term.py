"""Simulates a term: a file's references play the teacher, and the corrector is retrained on the reviews so far.

python -m benchmarks.term LANG PAIRS.tsv [--plot FILE]

Its models live in a temporary folder, and are thrown away.
"""

import os
from argparse import ArgumentParser
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import django

DATA = TemporaryDirectory(prefix="akapen-benchmark-")
os.environ.update(AKAPEN_DATA_DIR=DATA.name, DATABASE_URL="", DJANGO_SETTINGS_MODULE="gecsite.settings")
django.setup()

from matplotlib.figure import Figure  # noqa: E402

from corrections.engines import load_corrector  # noqa: E402
from corrections.models import Correction, Course, Diary, ModelVersion, Revision, User  # noqa: E402
from corrections.models.versions import active_model  # noqa: E402
from corrections.reviewing.sending import send_feedback  # noqa: E402
from corrections.storage.upgrade import prepare_database  # noqa: E402
from corrections.versions.activation import activate  # noqa: E402
from corrections.versions.building import build_from_corpus  # noqa: E402
from edits.align import align  # noqa: E402
from edits.edit import Edit, apply_edits  # noqa: E402
from edits.files import read_rows  # noqa: E402
from edits.languages import Language, get_language  # noqa: E402
from edits.metrics import Difference, Rows, Score, compare, evaluate  # noqa: E402
from edits.metrics.measures import token_edits  # noqa: E402
from smt.settings import silent  # noqa: E402
from tests.factories import make_course, make_learner  # noqa: E402

SENTENCES = 8  # in a diary
DIARIES_EACH = 3  # in a row, so that one real writer is seldom taken for several learners


class Point(NamedTuple):
    reviewed: int
    score: Score
    gain: Difference
    suggested: int
    rejected: int


def suggestions(diary: Rows, language: Language) -> list[list[Edit]]:
    folder, _ = active_model(language.code)
    found = load_corrector(folder).correct([row[0] for row in diary])
    return [[each.edit for each in sentence if not each.doubtful] for sentence in found]


def is_right(edit: Edit, row: list[str], language: Language) -> bool:
    made = token_edits(row[0], edit.apply(row[0]), language)
    return any(made <= token_edits(row[0], reference, language) for reference in row[1:])


def review(diary: Rows, course: Course, learner: User, language: Language) -> None:
    """Accepts the suggestions that a reference has, rejects the others, and adds the rest of the first reference."""
    text = "\n".join(row[0] for row in diary)
    revision = Revision(diary=Diary.objects.create(course=course, learner=learner), text=text)
    corrections, offset = [], 0
    for row, suggested in zip(diary, suggestions(diary, language), strict=True):
        accepted = [edit for edit in suggested if is_right(edit, row, language)]
        added = [edit for edit in align(row[0], row[1], language) if not any(map(edit.overlaps, accepted))]
        decided = [(edit, "corrector", edit in accepted) for edit in suggested] + [(e, "teacher", True) for e in added]
        corrections += [
            Correction(
                revision=revision,
                start=offset + edit.start,
                end=offset + edit.end,
                replacement=edit.replacement,
                suggested=edit.replacement,
                origin=origin,
                decision="accepted" if right else "rejected",
            )
            for edit, origin, right in decided
        ]
        revision.sentences.append((offset, offset + len(row[0])))
        offset += len(row[0]) + 1
    revision.save()
    Correction.objects.bulk_create(corrections)
    send_feedback(revision, course.teachers.get())


def simulate(diaries: list[Rows], language: Language, rounds: list[int]) -> list[Point]:
    """The diaries after the last round's are never reviewed, and are what each round is measured on."""
    later = diaries[rounds[-1] :]
    rows = [row for diary in later for row in diary]
    print(f"Measured on {len(later)} later diaries, {len(rows)} sentences.")
    course = make_course(language=language.code)
    points, first = [], None
    for reviewed in [0, *rounds]:
        if reviewed:
            for number in range(points[-1].reviewed, reviewed):
                if number % DIARIES_EACH == 0:
                    learner = make_learner(course, shares_writing=True)
                review(diaries[number], course, learner, language)
            version = ModelVersion.objects.create(language=language.code)
            build_from_corpus(version, silent)
            activate(version)
        made = list(zip(rows, (edits for diary in later for edits in suggestions(diary, language)), strict=True))
        outputs = [apply_edits(row[0], edits) for row, edits in made]
        first = first or outputs
        judged = [is_right(edit, row, language) for row, edits in made for edit in edits]
        score = evaluate(rows, outputs, language, ["f0.5"])["f0.5"]
        gain = compare(rows, first, outputs, language, ["f0.5"])["f0.5"]
        points.append(Point(reviewed, score, gain, len(judged), judged.count(False)))
        print(
            f"{reviewed} reviewed: F0.5 {score.value:.3f} ({score.low:.3f}–{score.high:.3f}), gain {gain.value:+.3f} "
            f"({gain.low:+.3f} to {gain.high:+.3f}); {judged.count(False)} of {len(judged)} suggestions rejected",
            flush=True,
        )
    return points


def plot(points: list[Point], path: Path) -> None:
    figure = Figure(figsize=(8, 3), layout="constrained")
    left, right = figure.subplots(1, 2)
    reviewed = [point.reviewed for point in points]
    values, lows, highs = zip(*(point.score for point in points), strict=True)
    left.plot(reviewed, values, "o-", color="#28517a")
    left.fill_between(reviewed, lows, highs, color="#28517a", alpha=0.12, linewidth=0)
    left.set(title="F0.5 on later diaries, with its 95% interval")
    right.plot(
        reviewed, [point.suggested - point.rejected for point in points], "o-", color="#29653f", label="Accepted"
    )
    right.plot(reviewed, [point.rejected for point in points], "s--", color="#b92a1b", label="Rejected")
    right.set(title="Suggestions on later diaries")
    right.legend(frameon=False)
    for axes in (left, right):
        axes.set(xlabel="Diaries reviewed", xticks=reviewed, ylim=(0, 1.1 * axes.get_ylim()[1]))
        axes.spines[["top", "right"]].set_visible(False)
    figure.savefig(path, dpi=110)


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("lang")
    parser.add_argument("pairs", type=Path)
    parser.add_argument("--plot", type=Path)
    parser.add_argument("--rounds", type=int, nargs="+", default=[24, 48, 96], help="diaries reviewed by each")
    parser.add_argument("--later", type=int, default=32, help="diaries to measure on")
    arguments = parser.parse_args()
    prepare_database()
    rows = [cells for _, cells in read_rows(arguments.pairs)][: SENTENCES * (arguments.rounds[-1] + arguments.later)]
    diaries = [rows[start : start + SENTENCES] for start in range(0, len(rows), SENTENCES)]
    points = simulate(diaries, get_language(arguments.lang), arguments.rounds)
    if arguments.plot:
        plot(points, arguments.plot)


if __name__ == "__main__":
    main()
