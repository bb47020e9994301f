"""Reading a file into the corpus in batches, each saved with the position, so that a kill loses nothing."""

import hashlib
import secrets
import shutil
import zlib
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import IO

from django.conf import settings
from django.core.files.storage import default_storage
from django.db import transaction

from corrections.models import CorpusEntry, CorpusImport, Job, RejectedLine
from corrections.models.corpus import ENCODER
from edits.corpora.cleaning import clean
from edits.corpora.entry import Entry, Record
from edits.corpora.reading import Contents, open_corpus
from edits.corpora.tally import Tally
from edits.errors import InputError
from smt.folder import Source, checksum

BATCH = 500  # entries; on SQLite, pages wait while one is written
BATCH_CHARACTERS = 2_000_000
HELD_OUT_ONE_IN = 10
LANG8_TERMS = "Lang-8 corpus (NAIST): for research and education only"


def store_upload(upload: IO[bytes]) -> str:
    """Its path under MEDIA_ROOT."""
    return default_storage.save(f"corpus/{secrets.token_hex(8)}/upload", upload)


def discard_upload(imported: CorpusImport) -> None:
    """A file that a command named is the admin's own, and stays."""
    if not Path(imported.path).is_absolute():
        shutil.rmtree(Path(settings.MEDIA_ROOT, imported.path).parent, ignore_errors=True)


def read_into_corpus(job: Job, imported: CorpusImport) -> None:
    job.report(0, "Checking the file")
    contents = open_corpus(imported.file, imported.language, imported.name)
    _describe(imported, contents)
    tally = Tally.from_json(imported.tally)
    for file, batch, progress in _batches(contents, skip=imported.position):
        _store(job, imported, tally, file, batch, progress)
    with transaction.atomic():
        job.report(1)
        imported.stage = CorpusImport.Stage.COMPLETE
        imported.save(update_fields=["stage"])
    discard_upload(imported)


def _describe(imported: CorpusImport, contents: Contents) -> None:
    found = checksum(imported.file)
    if imported.position and found != imported.checksum:
        raise InputError(f"{imported.name} has changed since its import began: import it afresh.")
    imported.checksum = found
    imported.formats = ", ".join(dict.fromkeys(part.format for part in contents.parts))
    imported.skipped_files = contents.skipped
    from_lang8 = any(part.from_lang8 for part in contents.parts)
    imported.licence = imported.licence or (LANG8_TERMS if from_lang8 else Source.licence)
    imported.save(update_fields=["checksum", "formats", "skipped_files", "licence"])


def _batches(contents: Contents, skip: int) -> Iterator[tuple[str, list[Record], float]]:
    """Each with its file's name and how far the reading has got. Those that are skipped are empty."""
    total, done = sum(part.size for part in contents.parts), 0
    for part in contents.parts:
        for batch in _in_batches(part.records()):
            yield part.text.name, batch[skip:], (done + part.text.bytes_read) / total
            skip = max(0, skip - len(batch))
        done += part.size


def _in_batches(records: Iterable[Record]) -> Iterator[list[Record]]:
    batch, size = [], 0
    for record in records:
        batch.append(record)
        if record.entry:
            size += sum(map(len, record.entry.sentences)) + sum(map(len, map("".join, record.entry.corrections)))
        if len(batch) == BATCH or size > BATCH_CHARACTERS:
            yield batch
            batch, size = [], 0
    yield batch


def _store(job: Job, imported: CorpusImport, tally: Tally, file: str, batch: list[Record], progress: float) -> None:
    problems = [
        RejectedLine(origin=imported, file=file, line=record.line, reason=record.problem, excerpt=record.excerpt)
        for record in batch
        if not record.entry
    ]
    rows = _new_rows(imported, batch, tally)
    imported.added += len(rows)
    imported.rejected += len(problems)
    imported.duplicates += len(batch) - len(rows) - len(problems)
    imported.tally = tally.as_json()
    with transaction.atomic():
        job.report(progress, f"Reading {file}")  # first, since only the run that holds the job may write
        CorpusEntry.objects.bulk_create(rows, ignore_conflicts=True)
        RejectedLine.objects.bulk_create(problems)
        imported.save(update_fields=["added", "rejected", "duplicates", "tally"])


def _new_rows(imported: CorpusImport, batch: list[Record], tally: Tally) -> list[CorpusEntry]:
    by_digest: dict[int, tuple[int, Entry, str]] = {}
    for line, entry, *_ in batch:
        if entry:
            raw = ENCODER.encode(entry)
            digest = int.from_bytes(hashlib.sha256(raw.encode()).digest()[:8], signed=True)
            by_digest.setdefault(digest, (line, entry, raw))
    known = set(CorpusEntry.objects.filter(digest__in=by_digest).values_list("digest", flat=True))
    rows = []
    for digest, (line, entry, raw) in by_digest.items():
        if digest not in known:
            pairs = clean(entry)
            tally.add(entry, pairs)
            fields = CorpusEntry.fields_for(pairs) | {"raw": raw, "held_out": _is_held_out(entry)}
            rows.append(CorpusEntry(origin_id=imported.pk, line=line, digest=digest, **fields))
    return rows


def _is_held_out(entry: Entry) -> bool:
    """By writer; or, in a format that names none, by sentence, so that all its corrections stay on one side."""
    return zlib.crc32((entry.writer or "".join(entry.sentences)).encode()) % HELD_OUT_ONE_IN == 0
