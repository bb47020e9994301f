"""An Anki deck of a learner's own sentences: as written on the front, as corrected on the back."""

import io
import itertools
import sqlite3
import time
import zipfile
import zlib
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import closing

import genanki
import regex
from django.template.loader import render_to_string

from corrections.markup import mark_up
from corrections.models import Correction, Course, Revision

NOTE_TYPE = genanki.Model(
    1_738_204_561,  # Anki knows a note type by this number, so it never changes
    "Akapen",
    fields=[{"name": "Written"}, {"name": "Corrected"}],
    templates=[{"name": "Correct it", "qfmt": "{{Written}}", "afmt": '{{FrontSide}}<hr id="answer">{{Corrected}}'}],
    css="""
        .card { font: 22px/1.7 sans-serif; text-align: left; }
        .hint { border-bottom: 2px dotted #d9503f; }
        .hint:empty::before { content: "∧"; }
        del { opacity: 0.6; }
        ins { margin-left: 0.2em; color: #d9503f; font-weight: bold; }
        small { display: block; margin-top: 0.8em; font-size: 16px; }
    """,
)


def anki_package(course: Course, corrections: Iterable[Correction]) -> bytes:
    """Importing a later deck adds the new cards and keeps the review history of the old ones."""
    name = "Akapen::" + regex.sub(r"[:<>\p{Cc}]+", " ", course.name)  # colons would make subdecks
    deck = genanki.Deck(zlib.crc32(name.encode()), name)
    for note in _notes(course, corrections):
        deck.add_note(note)
    # genanki's write_to_file would leave the learner's sentences behind in a temporary file.
    with closing(sqlite3.connect(":memory:")) as collection:
        now = time.time()
        genanki.Package(deck).write_to_db(collection.cursor(), now, itertools.count(int(now * 1000)))
        collection.commit()
        package = io.BytesIO()
        with zipfile.ZipFile(package, "w", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr("collection.anki2", collection.serialize())
            archive.writestr("media", "{}")
    return package.getvalue()


def _notes(course: Course, corrections: Iterable[Correction]) -> Iterator[genanki.Note]:
    sentences: dict[tuple[Revision, tuple[int, int]], list[Correction]] = defaultdict(list)
    for each in corrections:
        sentences[each.revision, each.revision.sentence_around(each.start, each.end)].append(each)
    for (revision, span), in_sentence in sentences.items():
        edits = [correction.edit for correction in in_sentence]
        sides: list[dict[str, object]] = [
            {"sentence": mark_up(revision.text, edits, span=span, answers=False)},
            {"sentence": mark_up(revision.text, edits, span=span), "corrections": in_sentence},
        ]
        fields = [_inert(render_to_string("learner/anki_card.html", {"course": course, **side})) for side in sides]
        yield genanki.Note(NOTE_TYPE, fields, guid=genanki.guid_for("akapen", revision.submitted_at, revision.pk, span))


def _inert(html: str) -> str:
    r"""Anki acts on [sound:…], [latex], \(…\) and {{…}} even in escaped text, and splits fields at a control code."""
    return regex.sub(r"[\[\\{]", r"<span>\g<0></span>", regex.sub(r"\p{Cc}+", " ", html).strip())
